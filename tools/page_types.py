"""`python -m tools.page_types FILE` declares the scenes and messages for TypeScript, which checks the page by them."""

import json
import sys
from pathlib import Path

from msgspec import inspect

from companion.scene.parts import Part
from companion.web.messages import FromBrowser, ToBrowser

_PLAIN = {
    inspect.StrType: "string",
    inspect.BytesType: "string",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
}


def _type(info, declared):
    match info:
        case inspect.Metadata():
            return _type(info.type, declared)
        case inspect.UnionType():
            return " | ".join(_type(each, declared) for each in info.types)
        case inspect.VarTupleType():
            return f"({_type(info.item_type, declared)})[]"
        case inspect.TupleType():
            return f"[{', '.join(_type(each, declared) for each in info.item_types)}]"
        case inspect.DictType():
            return f"Record<string, {_type(info.value_type, declared)}>"
        case inspect.EnumType():
            return " | ".join(json.dumps(member.value) for member in info.cls)
        case inspect.StructType():
            fields = [f"type: {json.dumps(info.tag)}"] if info.tag else []
            # A field that has its default value is left out of the JSON.
            fields += (
                f"{each.name}{'' if each.required else '?'}: {_type(each.type, declared)}" for each in info.fields
            )
            declared[info.cls.__name__] = f"{{ {'; '.join(fields)} }}"
            return info.cls.__name__
    return _PLAIN[type(info)]


def declarations():
    declared = {}
    for name, union in {"Part": Part, "FromBrowser": FromBrowser, "ToBrowser": ToBrowser}.items():
        declared[name] = _type(inspect.type_info(union), declared)
    return "".join(
        ("declare namespace Hub {\n", *(f"  type {name} = {text};\n" for name, text in declared.items()), "}\n")
    )


if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(declarations(), encoding="utf-8")
