"""List prices in US East before free tiers, in dollars for one."""

_MILLIONTH = 1e-6

GIGABYTE_SENT = 0.09
_LOG_KILOBYTE = 0.50 * _MILLIONTH
# The gateway meters a request in steps of 512 KB, and a message in steps of 32 KB.
GATEWAY_UNIT = 1.00 * _MILLIONTH
# With its line in the access log.
HTTP_REQUEST = GATEWAY_UNIT + 0.25 * _LOG_KILOBYTE
# No metric has a socket's bytes, so each message is taken to carry 3 KB.
MESSAGE = GATEWAY_UNIT + 3 * GIGABYTE_SENT * _MILLIONTH
# Nor has any metric a socket's minutes, so each is taken to last the two hours that it may.
SOCKET = 120 * 0.25 * _MILLIONTH
# With its lines in the function's log.
INVOCATION = 0.20 * _MILLIONTH + 0.75 * _LOG_KILOBYTE
# Every function has 1 GB.
LAMBDA_SECOND = 13.33 * _MILLIONTH
READ_UNIT = 0.125 * _MILLIONTH
WRITE_UNIT = 0.625 * _MILLIONTH
SIGN_UP = 0.015
