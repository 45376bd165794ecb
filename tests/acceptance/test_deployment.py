"""One stage's life on the emulator, from `cdk bootstrap` to `cdk destroy`, which must come last."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from urllib.parse import urlsplit

import jwt
import pytest
from botocore.exceptions import ClientError

from infra.web.bundle import bundle
from minesweeper.api.functions import ROUTE_FUNCTIONS
from minesweeper.api.games import routes as games
from minesweeper.api.matches import routes as matches
from minesweeper.api.streams.workers import WORKERS
from minesweeper.storage.dynamo.schema import TABLES
from tests.support.api.client import TWO_MINES, Guest, as_json, expect
from tests.support.api.matches import act, read
from tests.support.api.sockets import RealSocket
from tests.support.games.deduction import ranked_win
from tests.support.infra.deployment import STAGE, Person
from tests.support.local.server import eventually
from tests.upgrades.test_format_1 import holds

# The first test waits for two deploys.
pytestmark = [pytest.mark.xdist_group("acceptance"), pytest.mark.timeout(1200)]


def my_entry(guest):
    return expect(guest.get("/v1/leaderboards/beginner/me", mode="no_guess"))["me"]


def sign_in(http, id_token, guest=None):
    body = {"refresh_token": guest.session["refresh_token"]} if guest else {}
    return http.post("/v1/accounts", json=body, headers={"authorization": f"Bearer {id_token}"})


def site_file(deployment, key):
    [bucket] = deployment.resources("S3::Bucket")
    return deployment.emulator.client("s3").get_object(Bucket=bucket, Key=key)


def current_key(deployment):
    secrets = deployment.emulator.client("secretsmanager")
    return secrets.get_secret_value(SecretId=deployment.outputs["SigningSecret"])["SecretString"]


def key_id(guest):
    return jwt.get_unverified_header(guest.session["access_token"])["kid"]


def assert_one_function_logged(deployment, *routes):
    assert len({deployment.function(route.name)["FunctionName"] for route in routes}) == 1
    lines = [f'"message":"{route.key}"' for route in routes]
    eventually(lambda: all(line in deployment.log_of(routes[0].name) for line in lines), every=0.5)


@pytest.fixture
def person(deployment, http):
    return Person(deployment, expect(http.get("/v1/config"))["sign_in"])


@pytest.fixture(scope="module")
def champion(http):
    """A guest whose ranked win has come through the stream."""
    guest = Guest(http, "Champion")
    win = ranked_win(guest)
    assert eventually(lambda: my_entry(guest))["game_id"] == win["id"]
    return guest


def test_an_upgrade_keeps_the_earlier_releases_addresses_and_data(deployment, http):
    earlier = deployment.earlier
    for kind, ids in earlier.resources.items():
        assert ids
        assert set(ids) <= set(deployment.resources(kind)), kind
    assert earlier.outputs.items() <= deployment.outputs.items()
    veteran = Guest(http, session=earlier.session)
    assert veteran.resume(earlier.game)["board"] == earlier.game["board"]
    assert earlier.entry.items() <= my_entry(veteran).items()
    assert holds(expect(http.get(f"/v1/games/{earlier.replay['id']}/replay")), earlier.replay)
    veteran.refresh()
    assert veteran.stats() == earlier.stats
    assert veteran.play(earlier.game, ("reveal", 0, 1), ("reveal", 0, 2))["status"] == "won"


def test_a_game_is_played_through_the_shared_functions(deployment, http):
    guest = Guest(http)
    game = guest.play(guest.start(layout=TWO_MINES), ("reveal", 2, 0))
    assert guest.play(game, ("reveal", 0, 1), ("reveal", 0, 2))["status"] == "won"
    assert expect(guest.get(f"/v1/games/{game['id']}/replay"))["id"] == game["id"]
    [listed] = eventually(lambda: expect(guest.get("/v1/games", status="finished"))["games"])
    assert listed["id"] == game["id"]
    expect(guest.delete(f"/v1/games/{guest.start()['id']}"), 204)
    assert_one_function_logged(deployment, games.REPLAY, games.LIST_GAMES, games.ABANDON)


def test_a_race_is_played_over_the_socket_and_a_watcher_gets_its_pushes(deployment, http):
    address = urlsplit(expect(http.get("/v1/config"))["socket_url"])
    assert address.geturl() == deployment.outputs["SocketUrl"]
    # The emulator has the socket at a path of its own.
    emulator = deployment.emulator.url.replace("http", "ws")
    url = f"{emulator}/_aws/execute-api/{address.hostname.split('.')[0]}{address.path}"
    host = Guest(http, session=deployment.earlier.session)
    rival, match = Guest(http), deployment.earlier.match

    with RealSocket(url) as player, RealSocket(url) as watcher:
        assert watcher.watch(match)["status"] == "waiting"
        assert "me" in player.watch(match, host)
        assert len(watcher.pushed(act(rival, match, "join")["revision"])["players"]) == 2
        assert [player.exchange(text)["status"] for text in ("{", '{"type": "ping"}')] == [400, 200]
        match = eventually(lambda: (it := read(host, match))["me"]["board"] and it, every=0.5)

        while not match["result"]:
            row, col = divmod("".join(match["me"]["board"]).index("#"), match["cols"])
            body = {"version": match["me"]["version"], "moves": [as_json(("reveal", row, col))]}
            match = player.expect("match_moves", host, match_id=match["id"], body=body)
            pushed = watcher.pushed(match["revision"])
            assert (pushed["players"], "me" in pushed) == (match["players"], False)
        assert player.pushed(match["revision"])["result"] == pushed["result"] == match["result"]

        game = host.start(layout=TWO_MINES)
        body = {"version": 0, "row": 2, "col": 0}
        assert player.expect("reveal", host, game_id=game["id"], body=body)["applied"] == 1

    def sockets_on_record():
        items = deployment.emulator.client("dynamodb").scan(
            TableName=deployment.outputs["MatchesTable"]
        )
        return [item for item in items["Items"] if item["sk"]["S"] == "socket"]

    eventually(lambda: not sockets_on_record())
    # The emulator keeps no log of a function's calls from a socket.
    assert_one_function_logged(deployment, matches.JOIN_MATCH, matches.READ_MATCH)


def test_the_api_tests_pass_through_the_deployed_gateway(deployment, api_url):
    options = ("-q", "-x", "-p", "no:cacheprovider", "--tb=short")
    summary = deployment.python("pytest", "tests/api", *options, MINESWEEPER_URL=api_url)
    assert re.fullmatch(r"[= ]*\d+ passed in .*", summary.splitlines()[-1])

    emitted = next(
        json.loads(line) for line in deployment.log_of("start").splitlines() if '"_aws"' in line
    )
    assert emitted["service"] == f"minesweeper-{STAGE}"
    [metrics] = emitted["_aws"]["CloudWatchMetrics"]
    assert (metrics["Namespace"], metrics["Dimensions"]) == ("Minesweeper", [["service"]])


def test_a_guest_who_signs_in_has_their_games_on_another_device(http, person):
    guest = Guest(http)
    game = guest.start()
    first = expect(sign_in(http, person.id_token(), guest))
    assert (first["linked"], first["player"]["id"]) == (True, guest.id)

    elsewhere = Guest(http, session=expect(sign_in(http, person.id_token())))
    assert elsewhere.resume(game)["id"] == game["id"]


def test_two_first_sign_ins_at_once_bind_one_player(http, person):
    token, guests = person.id_token(), [Guest(http), Guest(http)]
    with ThreadPoolExecutor(2) as pool:
        sessions = list(pool.map(lambda guest: expect(sign_in(http, token, guest)), guests))
    assert sorted(session["linked"] for session in sessions) == [False, True]
    [player] = {session["player"]["id"] for session in sessions}
    assert player in {guest.id for guest in guests}


def test_erasure_deletes_the_cognito_user_also_of_an_older_binding(deployment, http, person):
    older, bystander = (Person(deployment, expect(http.get("/v1/config"))["sign_in"]) for _ in "ab")
    dynamodb, table = deployment.emulator.client("dynamodb"), deployment.outputs["PlayersTable"]
    players = [Guest(http, session=expect(sign_in(http, p.id_token()))) for p in (person, older)]
    items = dynamodb.scan(TableName=table)["Items"]
    [binding] = [item for item in items if item.get("p") == {"S": players[1].id}]
    del binding["u"]
    dynamodb.put_item(TableName=table, Item=binding)

    def emails():
        cognito = deployment.emulator.client("cognito-idp")
        users = cognito.list_users(UserPoolId=deployment.outputs["UserPoolId"])["Users"]
        return {a["Value"] for user in users for a in user["Attributes"] if a["Name"] == "email"}

    assert {person.email, older.email} <= emails()
    for player in players:
        expect(player.delete("/v1/me"), 202)
    eventually(lambda: emails().isdisjoint({person.email, older.email}))
    assert bystander.email in emails()


def test_the_gateway_refuses_an_identity_that_was_tampered_with(http, person):
    header, _, signature = person.id_token().split(".")
    claims = jwt.decode(person.id_token(), options={"verify_signature": False}) | {"sub": "other"}
    payload = jwt.encode(claims, None, "none").split(".")[1]
    assert expect(sign_in(http, f"{header}.{payload}.{signature}"), 401).keys() == {"message"}


def test_the_deploy_uploads_the_web_client_and_tells_it_the_apis_url(deployment, tmp_path):
    bundle(tmp_path)
    script = next(tmp_path.glob("assets/*.js")).relative_to(tmp_path).as_posix()
    config = json.load(site_file(deployment, "config.json")["Body"])
    assert config == {"api_url": deployment.outputs["ApiUrl"]}
    for key, kind in [
        ("index.html", "text/html; charset=utf-8"),
        (script, "text/javascript; charset=utf-8"),
        ("icons/favicon.svg", "image/svg+xml"),
        ("icons/icon-192.png", "image/png"),
        ("manifest.webmanifest", "application/manifest+json"),
    ]:
        stored = site_file(deployment, key)
        assert stored["Body"].read() == (tmp_path / key).read_bytes()
        assert stored["ContentType"] == kind
        assert ("immutable" if key == script else "max-age=0") in stored["CacheControl"]


def test_a_function_is_denied_what_its_role_does_not_grant(deployment):
    """Without this, the other tests would not show that the roles are enough."""
    dynamodb = deployment.emulator.client("dynamodb", role=deployment.function("resume")["Role"])
    game = {"TableName": deployment.outputs["GamesTable"], "Key": {"i": {"S": "none"}}}
    assert "Item" not in dynamodb.get_item(**game)
    with pytest.raises(ClientError, match="AccessDenied"):
        dynamodb.delete_item(**game)


def test_an_operator_bans_and_unbans_on_the_deployed_stage(deployment, champion):
    entry = my_entry(champion)
    deployment.admin("ban", champion.id)
    eventually(lambda: my_entry(champion) is None)
    deployment.admin("unban", champion.id)
    assert eventually(lambda: my_entry(champion)) == entry


def test_a_moderator_bans_a_reported_player(deployment, http, champion):
    moderator = Guest(http)
    deployment.admin("moderator", "add", moderator.id)
    expect(moderator.post("/v1/reports", player_id=champion.id, reason="cheating"), 202)
    queue = eventually(lambda: expect(moderator.get("/v1/moderation/queue"))["items"])
    assert champion.id in [item["player"]["id"] for item in queue]

    ban = expect(moderator.post("/v1/moderation/rulings", action="ban", player_id=champion.id))
    eventually(lambda: my_entry(champion) is None)
    expect(moderator.post(f"/v1/moderation/rulings/{ban['rulings'][0]['id']}/undo"))
    eventually(lambda: my_entry(champion))


def test_a_quick_match_changes_ratings_through_the_stream(http, champion):
    loser = Guest(http)
    path = f"/v1/matches/{expect(champion.post('/v1/matches/quick'))['id']}"
    expect(loser.post("/v1/matches/quick"))
    eventually(lambda: expect(http.get(path))["status"] == "playing", every=0.5)
    for guest in (champion, loser):
        flag = {"action": "flag", "row": 0, "col": 0}
        expect(guest.post(f"{path}/moves", version=0, moves=[flag]))
    expect(loser.post(f"{path}/leave"))
    [rating] = eventually(lambda: expect(champion.get("/v1/me"))["ratings"])
    assert rating["rating"] > 1500


def test_the_guard_works_under_its_role_and_keeps_a_stage_closed_by_hand(deployment):
    client = deployment.emulator.client
    api_id = urlsplit(deployment.outputs["ApiUrl"]).hostname.split(".")[0]
    stage = {"ApiId": api_id, "StageName": "$default"}

    def rate_after_a_run():
        run = client("lambda").invoke(FunctionName=deployment.outputs["GuardFunction"])
        assert "FunctionError" not in run, run["Payload"].read()
        return client("apigatewayv2").get_stage(**stage)["DefaultRouteSettings"]

    opened = rate_after_a_run()
    assert opened["ThrottlingRateLimit"] > 0
    assert "Closed by hand" in deployment.admin("close")
    # As a deploy would.
    client("apigatewayv2").update_stage(**stage, DefaultRouteSettings=opened)
    assert rate_after_a_run()["ThrottlingRateLimit"] == 0
    assert deployment.admin("reopen").endswith("Open.\n")
    assert rate_after_a_run() == opened


def test_rotating_the_key_signs_nobody_out(deployment, http):
    before = Guest(http)
    deployment.admin("rotate-key")
    # It also serves the profile.
    deployment.make_cold("create_guest")
    after = Guest(http)
    assert key_id(before) != key_id(after)
    for guest in (after, before):
        assert expect(guest.get("/v1/me"))["id"] == guest.id


def test_a_second_deploy_keeps_games_boards_accounts_and_the_key(
    deployment, http, champion, person
):
    game = champion.play(champion.start(layout=TWO_MINES), ("reveal", 2, 0))
    entry, account = my_entry(champion), expect(sign_in(http, person.id_token()))["player"]
    key = current_key(deployment)
    [bucket] = deployment.resources("S3::Bucket")
    deployment.emulator.client("s3").put_object(Bucket=bucket, Key="js/retired.js", Body=b"")

    acm = deployment.emulator.client("acm")
    certificate = acm.request_certificate(DomainName="api.example.com")["CertificateArn"]
    deployment.deploy(api_domain="api.example.com", api_certificate=certificate)

    assert current_key(deployment) == key
    assert champion.resume(game)["board"] == game["board"]
    assert my_entry(champion) == entry
    assert expect(sign_in(http, person.id_token()))["player"] == account

    by_name = http.get(f"{deployment.emulator.url}/v1/config", headers={"host": "api.example.com"})
    assert expect(by_name) == expect(http.get("/v1/config"))
    config = json.load(site_file(deployment, "config.json")["Body"])
    assert config == {"api_url": "https://api.example.com"}
    # It stays for the tabs that are open, with a marker that dates its retirement.
    for name in ("js/retired.js", "retired/js/retired.js"):
        assert site_file(deployment, name)["ContentLength"] == 0


def test_a_restore_brings_back_what_was_lost_and_the_stream_flows_on(deployment, http, champion):
    game, entry = champion.start(), my_entry(champion)
    now = datetime.now(UTC).isoformat()
    early, late = Guest(http), Guest(http)
    command = ("infra.restore", "--stage", STAGE, "--at", now)
    deployment.python(*command)
    expect(early.delete("/v1/me"), 202)
    advice = deployment.python(*command)
    assert "Players erased again: 1" in advice
    expect(late.post("/v1/tokens/revoke", refresh_token=late.session["refresh_token"]), 204)
    # The emulator restores the present whatever the time asked for, so the loss comes after.
    expect(champion.delete(f"/v1/games/{game['id']}"), 204)

    label = re.search(r'"restored": "(\w+)"', advice)[1]
    deployment.deploy("--import-existing-resources", restored=label)
    assert "Refresh tokens revoked again: 1" in deployment.python(*command)
    for gone in (early, late):
        expect(gone.post("/v1/tokens", refresh_token=gone.session["refresh_token"]), 401)
    assert "Players whose scores were mended: 0" in deployment.admin("rebuild")

    assert champion.resume(game)["id"] == game["id"]
    assert my_entry(champion) == entry
    newcomer = Guest(http)
    win = ranked_win(newcomer)
    assert eventually(lambda: my_entry(newcomer))["game_id"] == win["id"]


def test_a_deploy_that_leaves_out_restored_stops_before_it_changes_anything(deployment):
    tables, label = deployment.resources("DynamoDB::Table"), deployment.settings.pop("restored")
    with pytest.raises(AssertionError, match=f'Set "restored": "{label}" in stages.{STAGE}'):
        deployment.deploy()
    assert deployment.resources("DynamoDB::Table") == tables


def test_every_function_ran_and_none_was_denied_or_logged_a_token(deployment):
    names = [row.name for row in (*(f.routes[0] for f in ROUTE_FUNCTIONS), *WORKERS)]
    logs = {name: deployment.log_of(name) for name in names}
    assert [name for name, log in logs.items() if not log] == []
    assert [name for name, log in logs.items() if "AccessDenied" in log or "eyJhbG" in log] == []


def test_no_record_became_a_dead_letter(deployment):
    sqs = deployment.emulator.client("sqs")
    for queue in (f"{worker.name.title()}DeadLetters" for worker in WORKERS):
        assert not sqs.receive_message(QueueUrl=deployment.outputs[queue]).get("Messages")


def test_destroy_removes_the_stack_and_keeps_the_data(deployment, http, champion):
    client = deployment.emulator.client
    [bucket], [pool] = deployment.resources("S3::Bucket"), deployment.resources("Cognito::UserPool")
    deployment.destroy()

    assert http.get("/v1/config").status_code == 404
    assert client("lambda").list_functions()["Functions"] == []
    assert bucket not in [entry["Name"] for entry in client("s3").list_buckets()["Buckets"]]
    for table in TABLES:
        name = deployment.outputs[f"{table.name.title()}Table"]
        assert client("dynamodb").scan(TableName=name)["Items"]
    assert client("cognito-idp").describe_user_pool(UserPoolId=pool)["UserPool"]["Id"] == pool
