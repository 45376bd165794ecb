"""The changes between two OpenAPI documents that could break a client of the first."""

_LOWER = ("minimum", "minLength", "minItems")
_UPPER = ("maximum", "maxLength", "maxItems")


def breaking_changes(old, new):
    return list(_Comparison(old, new).operations())


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new

    def operations(self):
        for path, methods in self.old["paths"].items():
            for method, old in methods.items():
                where = f"{method.upper()} {path}"
                if (new := self.new["paths"].get(path, {}).get(method)) is None:
                    yield f"{where}: gone"
                    continue
                allowed = new["security"] or [{}]
                if {} not in allowed and any(s not in allowed for s in old["security"] or [{}]):
                    yield f"{where}: asks for other credentials"
                yield from self._schema(f"{where} request", _inputs(old), _inputs(new), sent=True)
                yield from self._responses(where, old["responses"], new["responses"])

    def _responses(self, where, old, new):
        for status, response in old.items():
            now = new.get(status)
            if now is None:
                yield from [f"{where} {status}: gone"] if status < "400" else []
                continue
            for header in response.get("headers", {}).keys() - now.get("headers", {}).keys():
                yield f"{where} {status}: no {header}"
            for kind, content in response.get("content", {}).items():
                schema = now.get("content", {}).get(kind, {}).get("schema", {})
                yield from self._schema(f"{where} {status}", content["schema"], schema, sent=False)

    def _schema(self, where, old, new, *, sent):
        """The server must still take all that a client sent, and send only what it could read."""
        olds, news = _choices(self.old, old), _choices(self.new, new)
        for kind in (olds.keys() - news.keys()) if sent else (news.keys() - olds.keys()):
            yield f"{where}: {'no longer takes' if sent else 'may now be'} {kind}"
        for kind in olds.keys() & news.keys():
            old, new = olds[kind], news[kind]
            narrow, wide = (old, new) if sent else (new, old)
            if not _bounds_hold(narrow, wide):
                yield f"{where}: other values"
            if sent and _default(old) is not None and _default(old) != _default(new):
                yield f"{where}: another default"
            for name in set(wide.get("required", ())) - set(narrow.get("required", ())):
                yield f"{where}.{name}: {'now required' if sent else 'no longer certain'}"
            for name, field in old.get("properties", {}).items():
                if name in new.get("properties", {}):
                    yield from self._schema(
                        f"{where}.{name}", field, new["properties"][name], sent=sent
                    )
                else:
                    yield f"{where}.{name}: gone"
            for before, after in zip(_elements(old), _elements(new), strict=False):
                yield from self._schema(f"{where}[]", before, after, sent=sent)


def _inputs(operation):
    """An operation's parameters and body, as one object."""
    fields = {f"{p['in']}.{p['name']}": p for p in operation["parameters"]}
    if body := operation.get("requestBody"):
        fields["body"] = body | body["content"]["application/json"]
    return {
        "type": "object",
        "properties": {name: field["schema"] for name, field in fields.items()},
        "required": [name for name, field in fields.items() if field["required"]],
    }


def _choices(document, schema):
    if "$ref" in schema:
        named = document["components"]["schemas"][schema["$ref"].split("/")[-1]]
        return _choices(document, named | {k: v for k, v in schema.items() if k != "$ref"})
    if "anyOf" in schema:
        return {k: v for choice in schema["anyOf"] for k, v in _choices(document, choice).items()}
    return {schema.get("type", "anything"): schema}


def _default(schema):
    return schema.get("default", schema.get("x-default"))


def _elements(schema):
    return schema.get("prefixItems") or ([schema["items"]] if "items" in schema else [])


def _bounds_hold(narrow, wide):
    infinity = float("inf")
    return (
        all(narrow.get(name, -infinity) >= wide.get(name, -infinity) for name in _LOWER)
        and all(narrow.get(name, infinity) <= wide.get(name, infinity) for name in _UPPER)
        and all(wide.get(name) in (None, narrow.get(name)) for name in ("pattern", "format"))
        and ("enum" not in wide or set(narrow.get("enum", [None])) <= set(wide["enum"]))
    )
