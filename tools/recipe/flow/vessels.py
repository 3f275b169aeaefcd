"""What an operation does to the bowls and pans: it joins some, or takes food out of one."""

from tools.recipe.flow.clauses import Clause
from tools.recipe.flow.gathering import Gathered
from tools.recipe.flow.lexicon import TOWARDS, WORDS
from tools.recipe.flow.worktop import Batch, Node, Source, Worktop, batches_in


def lift_out(worktop: Worktop, clause: Clause, found: Gathered) -> Batch | None:
    """For "transfer the chicken to a plate": the chicken, while the pan stays on the worktop with the rest."""
    name, sources = clause.operation.name, found.sources
    if name not in WORDS["lifting"] or len(sources) != 1 or found.receiver or sources[0].is_partial:
        return None
    pan, kind = sources[0].of, found.vessel.tool_kind if found.vessel else ""
    named = [node for source in found.objects for node in source.named]
    is_moved = kind in ("resting", "mixing") or (name == "remove" and not clause.names("oven"))
    if (
        not isinstance(pan, Batch)
        or not pan.on_stove
        or pan.is_left
        or not (is_moved or (named and name in ("transfer", "set_aside")))
    ):
        return None
    if (
        (named and all(node.is_pantry for node in named))
        or any(food.is_part or food.noun == "fat" for food in clause.objects)
        or clause.names("lid")
    ):
        return None
    rest = _left_behind(worktop, pan, named)
    if not (lifted := [each for each in pan.contents if each not in rest]):
        return None
    batch = Batch(
        Node("made", "" if named else pan.node.called, contents=tuple(lifted), done=pan.node.done), lifted
    )
    batch.operations = {*pan.operations, name}
    batch.is_aside = kind != "mixing" or any(not each.is_medium for each in rest)
    for each in lifted:
        worktop.settle(each, batch)
    if not named:
        worktop.called.update(dict.fromkeys(pan.names, batch))
    pan.contents, pan.is_left, pan.operations = rest, True, set()
    worktop.touch(pan)
    worktop.touch(batch)
    return batch


def _left_behind(worktop: Worktop, pan: Batch, named: list[Node]) -> list[Node]:
    """ "The onions" stand for all that seasons them, though not for a stock or another food beside them."""
    going = {each for node in named for each in (node, *worktop.companions.get(node, ()))}
    rest = [each for each in pan.contents if each not in going]
    if named and any(each.is_among(WORDS["liquids"]) or not each.is_pantry for each in rest):
        return rest
    return [each for each in rest if each.is_among(["fat", "butter"])]


def carry_out(worktop: Worktop, clause: Clause, found: Gathered) -> Batch:
    """The batch that holds the result."""
    sources = found.sources
    whole = [
        each
        for each in batches_in(source for source in sources if not source.is_partial)
        if not each.went_into
    ]
    places = [each for each in batches_in(found.others) if each in whole and found.roles & TOWARDS]
    existing = found.receiver or next(iter((*places, *whole)), None)
    batch = existing or Batch(Node("tool"))
    main = max(
        (each for each in batches_in(sources) if not each.is_left),
        key=lambda each: len(each.contents),
        default=None,
    )
    # "Butter the pan and dust it with flour" leaves a pan.
    is_dusted = batch.is_waiting and batch.sentence == worktop.sentence and batches_in(sources) == [batch]
    is_tool = batch.node.kind == "tool" and (clause.operation.kind == "prepare" or is_dusted)
    main = (
        existing
        if existing
        and existing.contents
        and not (existing.is_left or existing.is_ready or existing.is_waiting)
        else main
    )
    was = main.node if main else None
    for source in sources:
        _add(worktop, source, batch, settles=not is_tool or not source.node.is_pantry)
    _take_out(clause, found, batch)
    is_tool = not batch.contents or (
        is_tool and all(each.is_pantry or each.is_among(["other"]) for each in batch.contents)
    )
    batch.node = Node(
        "tool" if is_tool else "made",
        _still_called(was, batch, sources),
        contents=tuple(batch.contents),
        done=_done(clause, was, batch, sources),
    )
    _note_state(clause, found, batch, is_new=existing is None)
    worktop.touch(batch)
    return batch


def _still_called(was: Node | None, batch: Batch, sources: list[Source]) -> str:
    """A sauce with more salt is the sauce, and with the pasta in it is not."""
    added = set(batch.contents).difference(was.contents if was else ())
    is_same = (
        not any(each.is_among(WORDS["solid"]) for each in added)
        and sum(bool(each.node.called and each.node.contents) for each in sources) < 2
    )
    return was.called if was and was.kind == "made" and is_same else ""


def _done(clause: Clause, was: Node | None, batch: Batch, sources: list[Source]) -> str:
    """Eggs can be beaten, and a whole batter is just batter."""
    operation = clause.operation
    is_blurred = (
        len(sources) > 1
        if operation.kind == "cut"
        else operation.kind in ("mix", "dress") and len(batch.contents) > 2
    )
    if operation.done and not is_blurred:
        return operation.done
    return was.done if was and operation.kind != "mix" and len(batch.contents) <= len(was.contents) else ""


def _add(worktop: Worktop, source: Source, batch: Batch, *, settles: bool) -> None:
    """What greases a pan does not settle there: "the butter" never means the pan."""
    other = source.of
    if isinstance(other, Node):
        worktop.taken[other] = worktop.taken.get(other, False) or not source.is_partial
        if settles:
            worktop.settle(other, batch, source.part)
        batch.contents += [other] * (other not in batch.contents)
        return
    other.is_shared = source.is_partial
    if other is batch:
        return
    held = set(batch.contents)
    batch.contents += [each for each in other.contents if each not in held]
    batch.operations |= set() if held else other.operations
    if batch.on_stove:
        worktop.companions.update(dict.fromkeys(other.contents, other.contents))
    if source.part:
        worktop.settle(other.contents[0], batch, source.part)
    elif not source.is_partial and not other.went_into:
        worktop.absorb(other, batch)
        batch.names |= other.names


def _take_out(clause: Clause, found: Gathered, batch: Batch) -> None:
    """The water that is drained off, and the bay leaf that is thrown away."""
    name, gone = clause.operation.name, set[Node]()
    if name == "drain":
        gone = {each for each in batch.contents if each.is_among(["water"])}
    elif name in ("discard", "remove") and not any(
        food.is_part or food.role == "from" for food in clause.foods
    ):
        gone = {
            node for source in found.objects for node in source.named if node.is_pantry or name == "discard"
        }
    batch.contents = [each for each in batch.contents if each not in gone] or batch.contents


def _note_state(clause: Clause, found: Gathered, batch: Batch, *, is_new: bool) -> None:
    operation, vessel = clause.operation, found.vessel
    is_moved = vessel and vessel.tool_kind != "stove" and not found.receiver
    has_appliance = any(tool.tool_kind == "appliances" and tool.part == "main" for tool in clause.tools)
    is_heated = operation.heat == "stove" or any(token.kind == "heat" for token, _ in clause.tokens)
    if (
        is_moved
        or has_appliance
        or operation.heat not in ("", "stove")
        or operation.name in WORDS["off_the_stove"]
    ):
        batch.on_stove = False
    elif is_heated or (
        vessel and vessel.tool_kind == "stove" and vessel.key != "pan" and operation.kind != "prepare"
    ):
        batch.on_stove = True
    stays_cut = operation.kind == "cut" or operation.name in ("set_aside", "drain")
    batch.is_cut = (is_new and operation.kind == "cut") or (batch.is_cut and stays_cut)
    stays_aside = batch.is_aside and operation.kind in ("handle", "cut", "dress")
    batch.is_aside = operation.name in ("set_aside", "drain", "remove") or stays_aside
    batch.is_left = False
    batch.operations.add(operation.name)
