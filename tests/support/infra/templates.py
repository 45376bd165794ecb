"""Reads a synthesized stack."""

import copy
import json
import re
from pathlib import Path

from infra.paths import FUNCTIONS, LAYER_PACKAGE
from minesweeper.api.functions import function_of
from minesweeper.api.routes import ALL_ROUTES
from minesweeper.api.streams.workers import WORKERS
from minesweeper.service.spending.settings import GuardSettings


class Template:
    def __init__(self, assembly):
        self.assembly = Path(assembly)
        [self.path] = self.assembly.glob("*.template.json")
        document = json.loads(self.path.read_text())
        self.resources = document["Resources"]
        self.outputs = {name: text(o["Value"]) for name, o in document.get("Outputs", {}).items()}

    def part(self, *, socket):
        """Only the WebSocket API's own resources, or all but those."""
        part = copy.copy(self)
        part.resources = {
            k: r for k, r in self.resources.items() if k.startswith("Socket") == socket
        }
        return part

    def of_type(self, kind):
        return {name: r for name, r in self.resources.items() if r["Type"] == f"AWS::{kind}"}

    def properties(self, kind):
        return [resource["Properties"] for resource in self.of_type(kind).values()]

    def only(self, kind):
        [properties] = self.properties(kind)
        return properties

    def id_of(self, kind):
        [name] = self.of_type(kind)
        return name

    def table_id(self, table):
        return self.outputs[f"{table.name.title()}Table"].strip("<>")

    def function_id(self, name):
        """Of the function that serves the route or worker of this name."""
        handler = handler_of(name)
        functions = self.of_type("Lambda::Function")
        [found] = [key for key, f in functions.items() if f["Properties"]["Handler"] == handler]
        return found

    def function(self, name):
        return self.resources[self.function_id(name)]["Properties"]

    def guard_settings(self):
        variables = self.function("guard")["Environment"]["Variables"]
        return GuardSettings.from_environment({k: text(v) for k, v in variables.items()})

    def permissions(self, function):
        """Each (action, resource) that the function's role allows."""
        role_id = function["Role"]["Fn::GetAtt"][0]
        role = self.resources[role_id]["Properties"]
        assert "ManagedPolicyArns" not in role
        attached = [p for p in self.properties("IAM::Policy") if {"Ref": role_id} in p["Roles"]]
        return {
            (action, text(resource))
            for policy in role["Policies"] + attached
            for statement in policy["PolicyDocument"]["Statement"]
            for action in as_list(statement["Action"])
            for resource in as_list(statement["Resource"])
        }

    def integration_of(self, route):
        return self.resources[text(route["Target"]).removeprefix("integrations/").strip("<>")]

    def asset(self, code):
        return self.assembly / f"asset.{code['S3Key'].removesuffix('.zip')}"

    def findings(self):
        """What cdk-nag, and CDK's own checks, have against the stack."""
        report = json.loads((self.assembly / "validation-report.json").read_text())
        return [v["ruleName"] for plugin in report["pluginReports"] for v in plugin["violations"]]


def handler_of(name):
    modules = {route.name: function_of(route).module for route in ALL_ROUTES}
    modules |= {worker.name: worker.module for worker in WORKERS}
    modules |= {name: f"spending.{name}" for name in ("guard", "pre_sign_up")}
    return f"minesweeper_functions.{modules[name]}.handler"


def emitted_metrics():
    """The names of the custom metrics that the functions' source counts."""
    paths = [*LAYER_PACKAGE.rglob("*.py"), *FUNCTIONS.rglob("*.py")]
    uses = re.findall(r"(?:metrics\[|emit\(\{).*", "".join(path.read_text() for path in paths))
    return set(re.findall(r'"([A-Z]\w+)"', " ".join(uses)))


def as_list(value):
    return value if isinstance(value, list) else [value]


def text(value):
    """A string, with each part that is known only at deploy time in angle brackets."""
    match value:
        case {"Ref": name}:
            return f"<{name}>"
        case {"Fn::GetAtt": [name, attribute]}:
            return f"<{name}.{attribute}>"
        case {"Fn::Join": [separator, parts]}:
            return separator.join(map(text, parts))
        case dict():
            return f"<{next(iter(value))}>"
    return value
