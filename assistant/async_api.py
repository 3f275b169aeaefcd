"""The async form of the API. Each method runs its blocking namesake on a thread; a property becomes a method."""

from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing
from typing import Any, Self

from assistant.api import Assistant
from assistant.awaiting import Calls, Done, Twin, awaited, events_of
from assistant.conversation import Conversation
from assistant.recipes import Recipes
from assistant.shopping import Shopping
from graphs.attachments import Attached
from graphs.events import Cooking
from tools.base.job import Event
from tools.household.profile import Household, Profile
from tools.models.interfaces import ChatModel
from tools.recipe.recipe import Recipe
from tools.shopping.items import ShoppingList


class AsyncRecipes(Twin[Recipes]):
    add = awaited(Recipes.add)
    count = awaited(Recipes.__len__)
    search = awaited(Recipes.search)
    page = awaited(Recipes.page)
    get = awaited(Recipes.get)
    photo = awaited(Recipes.photo)
    replace = awaited(Recipes.replace)
    edit = awaited(Recipes.edit)
    delete = awaited(Recipes.delete)
    deleted = awaited(Recipes.deleted)
    restore = awaited(Recipes.restore)


class AsyncHousehold(Twin[Household]):
    remember = awaited(Household.remember)
    forget = awaited(Household.forget)
    set_servings = awaited(Household.set_servings)
    set_units = awaited(Household.set_units)
    clear = awaited(Household.clear)

    async def profile(self) -> Profile:
        return await self.run(lambda household: household.profile)


class AsyncShopping(Twin[Shopping]):
    add = awaited(Shopping.add)
    remove = awaited(Shopping.remove)
    tick = awaited(Shopping.tick)
    clear = awaited(Shopping.clear)
    have = awaited(Shopping.have)
    run_out = awaited(Shopping.run_out)
    undo = awaited(Shopping.undo)

    async def list(self) -> ShoppingList:
        return await self.run(lambda shopping: shopping.list)

    async def pantry(self) -> tuple[str, ...]:
        return await self.run(lambda shopping: shopping.pantry)


class AsyncConversation(Twin[Conversation]):
    send = awaited(Conversation.send)
    open = awaited(Conversation.open)
    messages = awaited(Conversation.messages)
    bring_forward = awaited(Conversation.bring_forward)
    go_to_step = awaited(Conversation.go_to_step)
    stop_cooking = awaited(Conversation.stop_cooking)
    start_timer = awaited(Conversation.start_timer)
    pause_timer = awaited(Conversation.pause_timer)
    resume_timer = awaited(Conversation.resume_timer)
    extend_timer = awaited(Conversation.extend_timer)
    dismiss_timer = awaited(Conversation.dismiss_timer)

    @property
    def id(self) -> str:
        return self.sync.id

    async def recipe(self) -> Recipe | None:
        return await self.run(lambda chat: chat.recipe)

    async def warnings(self) -> list[str]:
        return await self.run(lambda chat: chat.warnings)

    async def candidates(self) -> list[Recipe]:
        return await self.run(lambda chat: chat.candidates)

    async def cooking(self) -> Cooking | None:
        return await self.run(lambda chat: chat.cooking)

    async def stream(self, text: str, attachments: Sequence[Attached] = ()) -> AsyncGenerator[Event, None]:
        """The turn as events, of which the last is the `Reply`. Closing the stream early cancels the turn."""
        async with aclosing(events_of(self.send(text, attachments))) as events:
            async for event in events:
                yield event.result if isinstance(event, Done) else event

    def cancel(self) -> None:
        self.sync.cancel()


class AsyncAssistant(Twin[Assistant]):
    """`Assistant` for asyncio. Cancelling a task stops its work. `on_event` is called on the loop's thread."""

    def __init__(
        self,
        *,
        on_event: Callable[[Event], None] | None = None,
        chat_model: ChatModel | None = None,
        **settings: Any,
    ) -> None:
        sous = Assistant(chat_model=chat_model, **settings)
        super().__init__(sous, Calls(on_event or (lambda _: None)))
        self.settings = sous.settings
        self.household = AsyncHousehold(sous.household, self._calls)
        self.cookbook = AsyncRecipes(sous.cookbook, self._calls)
        self.shopping = AsyncShopping(sous.shopping, self._calls)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Stops the calls in progress, which raise Cancelled, and waits for them."""
        await self._calls.stop()
        await self.run(Assistant.close)

    stream = staticmethod(events_of)
    recipe = awaited(Assistant.recipe)
    search = awaited(Assistant.search)
    ingredients = awaited(Assistant.ingredients)
    warnings = awaited(Assistant.warnings)
    customize = awaited(Assistant.customize)
    scale = awaited(Assistant.scale)
    convert = awaited(Assistant.convert)
    nutrition = awaited(Assistant.nutrition)
    code = awaited(Assistant.code)
    images = awaited(Assistant.images)
    video = awaited(Assistant.video)
    pictures = awaited(Assistant.pictures)
    export = awaited(Assistant.export)
    cook = awaited(Assistant.cook)
    ask = awaited(Assistant.ask)
    route = awaited(Assistant.route)
    batch = awaited(Assistant.batch)
    index = awaited(Assistant.index)
    conversations = awaited(Assistant.conversations)
    conversation_summaries = awaited(Assistant.conversation_summaries)
    delete_conversation = awaited(Assistant.delete_conversation)
    describe = awaited(Assistant.describe)
    checkup = awaited(Assistant.checkup)
    warm_up = awaited(Assistant.warm_up)

    async def conversation(self, id: str | None = None) -> AsyncConversation:
        """A new one, or the stored one with this id."""
        return AsyncConversation(await self.run(lambda sous: sous.conversation(id)), self._calls)
