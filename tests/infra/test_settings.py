import re

import pytest

from infra.paths import ROOT
from infra.settings import BadSettings, StackSettings, read_settings

IRELAND = "arn:aws:acm:eu-west-1:111122223333:certificate/0a1b"
VIRGINIA = "arn:aws:acm:us-east-1:111122223333:certificate/0a1b"
SET = {"log_retention_days": 7}
ISSUER = {"issuer": "https://id.example.com", "client_id": "sweeper"}


def test_with_no_settings_the_stage_is_prod_and_keeps_its_data():
    settings = read_settings({})
    assert (settings.stack_name, settings.disposable) == ("Minesweeper-prod", False)


def test_each_stage_has_its_own_block_and_the_command_line_wins():
    stages = {"prod": {"throttle": 900}, "test": {"throttle": 5, "disposable": True}}
    assert read_settings({"stages": stages}).throttle == 900
    settings = read_settings({"stages": stages, "stage": "test", "throttle": "7"})
    assert (settings.throttle, settings.disposable) == (7, True)


@pytest.mark.parametrize(
    ("stage", "stages"),
    [
        ("dev", {"prod": {}}),
        ("prod", {"prod": {}, "test": SET, "preprod": SET}),
        ("test1", {"test1": {}, "test2": SET}),
    ],
)
def test_a_stage_needs_no_settings_of_its_own_where_none_can_be_meant_for_it(stage, stages):
    assert read_settings({"stage": stage, "stages": stages}) == StackSettings(stage=stage)


def test_a_restored_stage_can_be_made_disposable_to_be_torn_down():
    stages = {"prod": {"restored": "20270103T120000"}}
    settings = read_settings({"stages": stages, "stage": "prod", "disposable": "true"})
    assert (settings.disposable, settings.restored) == (True, "20270103T120000")


def test_the_text_false_is_not_taken_for_true():
    assert not read_settings({"disposable": "false"}).disposable


@pytest.mark.parametrize(
    "given",
    [
        ["https://a.example", "http://localhost:3000"],
        "https://A.example/, http://localhost:3000,",
        '["https://a.example", "http://localhost:3000"]',
    ],
)
def test_a_list_may_be_json_or_text_with_commas(given):
    origins = read_settings({"allowed_origins": given}).allowed_origins
    assert origins == ("https://a.example", "http://localhost:3000")


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (None, "2,12,45"),
        ("1.5, 10, 40", "1.5,10,40"),
        ([1, 10, 40], "1,10,40"),
        ({"expert": 40}, "2,12,40"),
        ('{"beginner": 0}', "0,12,45"),
        ("off", "off"),
        (False, "off"),
    ],
)
def test_the_hold_times_may_be_text_a_list_an_object_or_off(given, expected):
    assert read_settings({"hold_under": given}).hold_under == expected


def test_cdks_own_context_is_left_alone():
    context = {"aws:cdk:enable-path-metadata": True, "acknowledged-issue-numbers": [1]}
    assert read_settings(context | {"cli-telemetry": False}) == StackSettings()


@pytest.mark.parametrize(
    ("context", "message"),
    [
        ({"stage": "My Stage"}, "stage should be 1 to 20 lower-case letters"),
        ({"stage": ""}, "stage should be 1 to 20"),
        ({"stages": ["prod"]}, "stages should map each stage's name"),
        ({"stages": {"prod": {"colour": "red"}}}, "colour is not a setting"),
        (
            {"alarmEmail": "a@b.example"},
            "alarmEmail is not a setting; the nearest is alarm_email",
        ),
        ({"alarm_email": "ops"}, "alarm_email should be one email address (got 'ops')"),
        ({"monthly_budget": 20}, "monthly_budget needs alarm_email"),
        ({"alarm_requests_per_hour": 0}, "alarm_requests_per_hour should be greater than"),
        ({"daily_limit": 0}, "daily_limit should be greater than or equal to 1"),
        ({"daily_limit": "$25"}, "daily_limit should be a valid integer"),
        ({**ISSUER, "daily_sign_ups": 5}, "daily_sign_ups is for the stack's user pool"),
        ({"set_gateway_log_role": True, "socket_access_log": False}, "which is off"),
        ({"disposable": "maybe"}, "disposable should be a valid boolean"),
        ({"allowed_origins": "example.com"}, "allowed_origins should be an origin"),
        ({"allowed_origins": "https://example.com/play"}, "an origin with no path"),
        ({"allowed_origins": "[https://example.com]"}, "allowed_origins should be valid JSON"),
        ({"hold_under": True}, "hold_under should be off, three times in seconds"),
        ({"throttle": "fast"}, "throttle should be a valid integer"),
        ({"throttle": -1}, "throttle should be greater than or equal to 0"),
        ({"throttle": True}, "throttle should be a number"),
        ({"route_throttles": {"GET /nowhere": 5}}, "has no route 'GET /nowhere'; the routes are"),
        ({"log_retention_days": 10}, "log_retention_days should be one of 1, 3, 5, 7, 14"),
        ({"callback_urls": "http://example.com/"}, "callback_urls should be an https URL"),
        ({"issuer": "http://id.example.com"}, "issuer should be an https URL"),
        ({"issuer": "https://id.example.com"}, "issuer needs client_id"),
        ({"client_id": "sweeper"}, "client_id needs issuer"),
        ({"issuer_origins": "https://a.example"}, "issuer_origins needs issuer"),
        ({**ISSUER, "issuer_origins": "*"}, "issuer_origins should be an https origin"),
        ({**ISSUER, "callback_urls": "app://in"}, "set them at your issuer"),
        ({"api_domain": "https://api.example.com"}, "api_domain should be a lower-case host name"),
        ({"api_domain": "api.example.com"}, "api_domain needs api_certificate"),
        ({"web_domain": "example.com", "web_certificate": IRELAND}, "certificate in us-east-1"),
        (
            dict.fromkeys(("api_domain", "web_domain"), "example.com")
            | {"api_certificate": IRELAND, "web_certificate": VIRGINIA},
            "api_domain and web_domain should differ",
        ),
        ({"restored": "yesterday"}, "restored should be the label"),
        ({"disposable": "true"}, "disposable needs its stage named"),
        ({"stage": "prdo", "stages": {"prod": {}}}, "stage prdo is not in cdk.json"),
        ({"stage": "live", "stages": {"prod": SET}}, "live is not in cdk.json, which has prod"),
        ({"stages": {"production": SET}}, "stage prod is not in cdk.json, which has production"),
        ({"stages": {"prod": {}, "prdo": SET}}, "stages.prod is empty, but stages.prdo has"),
        ({"stages": {"prod": {}, "Prod": SET}}, "the name of stages.Prod should be 1 to 20"),
        ({"stages": {"prod": {"stage": "test"}}}, "stages.prod cannot set stage"),
        ({"stages": {"prod": {}}, "prod": SET}, "should be under stages.prod"),
        ({"stgaes": {"prod": SET}}, "should be under stages.prod"),
        ({"stagse": {"prod": SET}}, "stagse is not a setting"),
    ],
)
def test_a_wrong_setting_is_refused_by_name(context, message):
    with pytest.raises(BadSettings, match=re.escape(message)):
        read_settings(context)


def test_all_wrong_settings_are_reported_at_once():
    with pytest.raises(BadSettings) as refusal:
        read_settings({"throttle": "fast", "alarm_email": "ops"})
    names = [line.split()[0] for line in str(refusal.value).splitlines()]
    assert names == ["throttle", "alarm_email"]


def test_the_manual_lists_every_setting_and_no_other():
    section = (ROOT / "docs" / "aws.md").read_text().split("## Settings")[1].split("\n## ")[0]
    first_cells = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    assert set(re.findall(r"`(.*?)`", " ".join(first_cells))) == StackSettings.model_fields.keys()
