"""Photo or words to recipe: encode, retrieve, recognise, make candidates, check, vote."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime
from PIL.Image import Image

from graphs import looking
from graphs.events import Draft
from graphs.kitchen import Kitchen
from graphs.running import run_graph
from tools.base.errors import ModelError, NoRecipe
from tools.base.job import Progress, report
from tools.base.text import joined
from tools.cookbook.search import Hit
from tools.generate import leads as retrieval
from tools.generate.adapt import adapt_candidates, foods_to_ask, look_at
from tools.generate.candidate import Candidate, checked
from tools.generate.leads import Lead, Leads
from tools.generate.serving import to_table
from tools.generate.verdict import Verdict, as_stored, by_vote
from tools.generate.vote import vote
from tools.generate.wish import Wish, read_wish
from tools.generate.write import write_candidates
from tools.household.profile import Profile
from tools.models.interfaces import Vectors
from tools.recipe.foods import Food
from tools.recipe.restrictions import Restriction, conflicts
from tools.recognize.fitted import FEWEST_PHOTOS
from tools.recognize.reading import Reading

Update = dict[str, Any]
# Above this chance, one recipe is the dish, and no other may stand in for it unannounced.
_DOMINANT = 0.5


@dataclass
class State:
    photo: Image | None
    words: str
    wish: Wish
    profile: Profile
    """Its restrictions are all that bind this recipe."""
    views: Vectors | None = None
    """The photo's vector, then its regions'."""
    hits: Sequence[Hit] = ()
    leads: Leads = field(default_factory=lambda: Leads("name", ()))
    at_hand: tuple[Food, ...] = ()
    reading: Reading | None = None
    reranks: bool = False
    strategy: str = "adapt"
    model: str = ""
    candidates: Sequence[Candidate] = ()
    remarks: tuple[str, ...] = ()
    verdict: Verdict | None = None

    @property
    def named_foods(self) -> tuple[Food, ...]:
        """Foods that the cook says the dish has."""
        return () if self.at_hand else self.wish.foods


def encode(state: State, runtime: Runtime[Kitchen]) -> Update:
    if state.photo and state.views is None:
        return {"views": looking.views_of(runtime.context, state.photo)}
    return {}


def retrieve(state: State, runtime: Runtime[Kitchen]) -> Update:
    kitchen, wish = runtime.context, state.wish
    update: Update = {}
    if state.views is None:
        report(Progress("Searching the cookbook"))
        leads = retrieval.for_words(kitchen.cookbook, wish)
        update["at_hand"] = wish.foods if leads.by == "foods" else ()
    else:
        glance = looking.glance(kitchen, state.views[0], wish)
        update["hits"] = glance.hits
        leads = retrieval.for_photo(kitchen.cookbook, glance.hits, wish)
        if glance.scene == "groceries":
            seen = looking.groceries_seen(kitchen, state.views[0])
            at_hand = tuple(dict.fromkeys((*wish.foods, *seen)))
            if for_groceries := retrieval.for_foods(kitchen.cookbook, at_hand):
                leads = for_groceries
                update = {
                    "at_hand": at_hand,
                    "remarks": (f"I see groceries: {joined(food.name for food in seen)}.",),
                }
    if draft := checked(_untouched(leads.ranked[0]), state.profile.restrictions):
        report(Draft(draft.recipe))
    return update | {"leads": leads}


def recognise(state: State, runtime: Runtime[Kitchen]) -> Update:
    if state.views is None or state.leads.by != "photo":
        return {}
    kitchen = runtime.context
    reading = kitchen.recogniser.read(state.views, state.hits)
    # A recogniser that only titles have taught would blur which dish it is, and the cook's words outweigh any.
    if kitchen.cookbook.photo_count < FEWEST_PHOTOS or state.wish.name:
        return {"reading": reading}
    return {"reading": reading, "reranks": True, "leads": retrieval.reranked(state.leads, reading)}


def strategy(state: State, runtime: Runtime[Kitchen]) -> Literal["write", "adapt"]:
    return runtime.context.strategy


def write(state: State, runtime: Runtime[Kitchen]) -> Update:
    model, leads = runtime.context.model, state.leads.ranked[: runtime.context.method.candidates]
    report(Progress("Writing candidates", 0, len(leads)))
    words = (
        f"{state.words} (at hand: {joined(food.name for food in state.at_hand)})"
        if state.at_hand
        else state.words
    )
    candidates = write_candidates(model, leads, state.photo, words, state.profile.restrictions)
    return {"candidates": candidates, "strategy": "write", "model": model.name}


def adapt(state: State, runtime: Runtime[Kitchen]) -> Update:
    kitchen, chances = runtime.context, state.reading.foods if state.reading else {}
    leads, update = state.leads.ranked[: kitchen.method.candidates], Update()
    if state.photo and kitchen.method.look and (foods := foods_to_ask(leads[0].recipe, chances)):
        report(Progress(f"Looking for {joined(foods)}"))
        try:
            chances = look_at(kitchen.model, state.photo, foods, chances)
            update["model"] = kitchen.model.name
        except ModelError as error:  # The model only adds details, so there is still a recipe without it.
            update["remarks"] = (*state.remarks, str(error))
    candidates = adapt_candidates(leads, chances, state.named_foods, state.profile.restrictions)
    return update | {"candidates": candidates}


def check(state: State) -> Update:
    survivors: list[Candidate] = []
    for number, candidate in enumerate(state.candidates):
        report(Progress("Checking candidates", number, len(state.candidates)))
        survivors += filter(None, [checked(candidate, state.profile.restrictions)])
    return {"candidates": survivors}


def after_check(state: State) -> Literal["elect", "nearest"]:
    best = state.leads.ranked[0]
    stands = any(candidate.written or candidate.source is best.recipe for candidate in state.candidates)
    may_give_way = best.chance < _DOMINANT or _ruled_out_by(best, state.profile.restrictions)
    return "elect" if state.candidates and (stands or may_give_way) else "nearest"


def elect(state: State, runtime: Runtime[Kitchen]) -> Update:
    candidates = state.candidates
    if state.reading and state.reranks:
        candidates = retrieval.reweighed(candidates, state.leads, state.reading)
    standings = vote(candidates, runtime.context.method.agreement)
    return {"verdict": by_vote(standings, state.leads, state.strategy, state.model, state.at_hand)}


def nearest(state: State) -> Update:
    restrictions = state.profile.restrictions
    for lead in state.leads.ranked:
        if not _ruled_out_by(lead, restrictions):
            return {"verdict": Verdict(as_stored(lead, state.leads))}
        if fitted := checked(_untouched(lead), restrictions):
            return {"verdict": by_vote(vote([fitted], "cosine"), state.leads, "adapt", "", state.at_hand)}
    raise NoRecipe(f"I have nothing like that which I can make {joined(map(str, restrictions))}.")


def serve(state: State) -> Update:
    assert state.verdict
    best, remarks = state.leads.ranked[0], state.remarks
    broken = _ruled_out_by(best, state.profile.restrictions)
    if broken and not state.at_hand and not checked(_untouched(best), state.profile.restrictions):
        remarks += (f"The nearest dish is {best.recipe.title}, but I cannot make it fit: {joined(broken)}.",)
    servings, units = state.wish.servings or state.profile.servings, state.profile.units
    recipe, *others = (
        to_table(each, servings, units, remarks, insisted=bool(state.wish.servings))
        for each in (state.verdict.recipe, *state.verdict.others)
    )
    return {"verdict": replace(state.verdict, recipe=recipe, others=tuple(others))}


def _untouched(lead: Lead) -> Candidate:
    return Candidate(lead.recipe, lead.recipe, lead.weight)


def _ruled_out_by(lead: Lead, restrictions: Sequence[Restriction]) -> list[str]:
    return list(
        dict.fromkeys(
            str(found.restriction) for found in conflicts(lead.recipe, restrictions) if found.certain
        )
    )


@cache
def recipe_graph() -> Any:
    graph = StateGraph(State, context_schema=Kitchen)
    graph.add_sequence([encode, retrieve, recognise])
    for node in (write, adapt, check, elect, nearest, serve):
        graph.add_node(node)
    graph.add_edge(START, "encode")
    graph.add_conditional_edges("recognise", strategy)
    graph.add_conditional_edges("check", after_check)
    for start, end in (
        ("write", "check"),
        ("adapt", "check"),
        ("elect", "serve"),
        ("nearest", "serve"),
        ("serve", END),
    ):
        graph.add_edge(start, end)
    return graph.compile()


def make_recipe(
    kitchen: Kitchen,
    photo: Image | None,
    words: str,
    guests: Sequence[Restriction] = (),
    views: Vectors | None = None,
) -> Verdict:
    """Bound by the household's restrictions, the guests' and any in the words. `views` spare encoding the photo."""
    wish, profile = read_wish(words), kitchen.household.profile
    restrictions = tuple(dict.fromkeys((*profile.restrictions, *guests, *wish.unwanted)))
    state = State(photo, words, wish, replace(profile, restrictions=restrictions), views)
    verdict: Verdict = run_graph(recipe_graph(), state, kitchen)["verdict"]
    return verdict
