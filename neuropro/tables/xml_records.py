"""XML that is a list of records, as databases export it: one element for each row, with a part for each field."""

from collections import defaultdict
from xml.etree import ElementTree

from neuropro.tables.limits import check_claim


def record_rows(text: str, size: int) -> list[list[str]]:
    """The names and the rows of the repeated element that holds the most fields; nothing if there is none."""
    try:
        root = None if "<!ENTITY" in text else ElementTree.fromstring(text.lstrip("\ufeff \t\r\n"))
    except (ElementTree.ParseError, ValueError):
        return []
    kinds: dict[str, list[dict[str, str]]] = defaultdict(list)
    for element in () if root is None or _local(root.tag) == "html" else root.iter():
        fields = {_local(name): value for name, value in element.attrib.items()}
        leaves = [part for part in element if not len(part) and not (part.attrib and not (part.text or "").strip())]
        if len({part.tag for part in leaves}) == len(leaves):
            kinds[element.tag].append(fields | {_local(part.tag): part.text or "" for part in leaves})
    repeated = [records for records in kinds.values() if len(records) > 1]
    records = max(repeated, key=lambda records: sum(map(len, records)), default=[])
    names = list(dict.fromkeys(name for record in records for name in record))
    check_claim(len(records), len(names), size)
    return [names, *([record.get(name, "") for name in names] for record in records)] if len(names) > 1 else []


def _local(name: str) -> str:
    return name.rpartition("}")[2]
