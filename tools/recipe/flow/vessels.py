"""What an operation does to the bowls and pans: it joins some, or takes food out of one."""

from tools.recipe.flow.clauses import Clause
from tools.recipe.flow.gathering import Gathered
from tools.recipe.flow.lexicon import TOOL_KINDS, TOWARDS, WORDS
from tools.recipe.flow.worktop import Batch, Node, Source, Worktop

_LIFTING = ("remove", "transfer", "set_aside", "place", "add", "pour", "drain")
_OFF_THE_STOVE = ("drain", "chill", "cool", "freeze", "serve", "strain")


def _vessel_kind(found: Gathered) -> str:
    return TOOL_KINDS[found.vessel.tokens[-1].key] if found.vessel else ""


def lift_out(worktop: Worktop, clause: Clause, found: Gathered) -> Batch | None:
    """For "transfer the chicken to a plate": the chicken, while the pan stays on the worktop with the rest."""
    operation, pans = clause.operation.name, set(found.batches)
    if operation not in _LIFTING or len(pans) != 1 or found.receiver or found.others:
        return None
    (pan,) = pans
    named = [node for source in found.objects for node in source.named]
    is_moved = _vessel_kind(found) in ("resting", "mixing") or (
        operation == "remove" and not any(tool.noun == "oven" for tool in clause.tools)
    )
    is_picked = named and operation in ("remove", "transfer", "set_aside")
    if (
        not pan.on_stove
        or pan.is_left
        or not (is_moved or is_picked)
        or any(each.is_partial or isinstance(each.of, Node) for each in found.objects)
    ):
        return None
    if (named and all(node.is_pantry for node in named)) or any(
        food.is_part or food.noun in ("lid", "fat") for food in clause.objects
    ):
        return None
    with_named = {each for node in named for each in (node, *worktop.companions.get(node, ()))}
    rest = [each for each in pan.contents if each not in with_named]
    # "The onions" may stand for all that was fried with them, though not for the stock that they are in.
    if not named or not any(
        each.is_among(["stock", "water", "alcohol", "sauce", "tomato"]) or not each.is_pantry for each in rest
    ):
        rest = [
            each for each in rest if each.is_among(["fat", "butter"]) or (named and each.is_among(["water"]))
        ]
    lifted = [each for each in pan.contents if each not in rest]
    if not lifted:
        return None
    node = Node("made", "" if named else pan.node.called, contents=tuple(lifted), done=pan.node.done)
    batch = Batch(node, lifted, operations={*pan.operations, operation})
    batch.is_aside = _vessel_kind(found) != "mixing" or any(not each.is_medium for each in rest)
    for each in lifted:
        worktop.settle(each, batch)
    for name in pan.names if not named else ():
        worktop.called[name] = batch
    pan.contents, pan.is_left, pan.operations = rest, True, set()
    worktop.touch(pan)
    worktop.touch(batch)
    return batch


def carry_out(worktop: Worktop, clause: Clause, found: Gathered, sources: list[Source]) -> Batch:
    """The batch that holds the result."""
    operation = clause.operation
    batches = [each.of for each in sources if isinstance(each.of, Batch)]
    whole = [
        each.of
        for each in sources
        if isinstance(each.of, Batch) and not each.is_partial and not each.of.went_into
    ]
    places = [each.of for each in found.others if each.of in whole and found.roles & TOWARDS]
    batch = found.receiver or next((each for each in (*places, *whole) if isinstance(each, Batch)), None)
    is_new = batch is None
    batch = batch or Batch(Node("made"))
    before, was_left = list(batch.contents), batch.is_left
    for source in sources:
        _add(worktop, source, batch)
    _take_out(clause, found, batch)

    added = [each for each in batch.contents if each not in before]
    main = (
        batches[0].node
        if is_new and len(batches) == 1
        else max((each.node for each in batches), key=lambda node: len(node.contents), default=None)
    )
    is_same = (
        main
        and not was_left
        and not any(
            each.is_among([*WORDS["foremost"], "pasta", "grain", "bread"])
            for each in batch.contents
            if each not in main.contents
        )
    )
    is_same = is_same and sum(bool(each.names) for each in batches) < 2
    done = operation.done if not (operation.kind in ("mix", "dress") and len(batch.contents) > 2) else ""
    if not done and main and not (added and len(sources) > 1) and operation.kind != "mix":
        done = main.done
    kind = (
        "made"
        if (batch.contents and operation.kind != "prepare")
        or any(not each.is_pantry for each in batch.contents)
        else "tool"
    )
    batch.node = Node(
        "made" if kind == "made" else "tool",
        main.called if main and is_same and main.kind == "made" else "",
        contents=tuple(batch.contents),
        done=done,
    )
    _note_state(clause, found, batch, is_new=is_new)
    worktop.touch(batch)
    return batch


def _add(worktop: Worktop, source: Source, batch: Batch) -> None:
    other = source.of
    if isinstance(other, Node):
        worktop.taken[other] = worktop.taken.get(other, False) or not source.is_partial
        worktop.settle(other, batch, source.part)
        batch.contents += [other] * (other not in batch.contents)
        return
    other.is_shared = source.is_partial
    if other is batch:
        return
    held = set(batch.contents)
    batch.contents += [each for each in other.contents if each not in held]
    batch.operations |= other.operations if not held else set()
    if batch.on_stove:
        worktop.companions.update(dict.fromkeys(other.contents, other.contents))
    if source.part:
        worktop.settle(other.contents[0], batch, source.part)
    elif not source.is_partial and not other.went_into:
        worktop.absorb(other, batch)
        batch.names |= other.names


def _take_out(clause: Clause, found: Gathered, batch: Batch) -> None:
    """The water that is drained off, and the bay leaf that is thrown away."""
    name, named = clause.operation.name, {node for source in found.objects for node in source.named}
    gone = set()
    if name == "drain":
        gone = {each for each in batch.contents if each.is_among(["water"])}
    elif name in ("discard", "remove") and not any(
        food.is_part or food.role == "from" for food in clause.foods
    ):
        gone = {each for each in named if each.is_pantry or name == "discard"}
    batch.contents = [each for each in batch.contents if each not in gone] or batch.contents


def _note_state(clause: Clause, found: Gathered, batch: Batch, *, is_new: bool) -> None:
    operation, vessel = clause.operation, _vessel_kind(found)
    is_moved = vessel and vessel != "stove" and not found.receiver
    in_oven = operation.heat not in ("", "stove") or any(
        tool.noun in ("oven", "microwave", "grill")
        and tool.tokens[-1].key != "dutch oven"
        and tool.part == "main"
        for tool in clause.tools
    )
    is_heated = operation.heat == "stove" or any(token.kind == "heat" for token, _ in clause.tokens)
    if is_moved or in_oven or operation.name in _OFF_THE_STOVE:
        batch.on_stove = False
    elif is_heated or (
        vessel == "stove"
        and operation.kind != "prepare"
        and found.vessel
        and found.vessel.tokens[-1].key != "pan"
    ):
        batch.on_stove = True
    batch.is_cut = (operation.kind == "cut" and (is_new or batch.is_cut)) or (
        batch.is_cut and operation.name in ("set_aside", "drain")
    )
    batch.is_aside = operation.name in ("set_aside", "drain", "remove") or (
        batch.is_aside and operation.kind in ("handle", "cut", "dress")
    )
    batch.is_waiting = batch.node.kind == "tool" and not batch.on_stove
    batch.is_left = False
    batch.operations.add(operation.name)
