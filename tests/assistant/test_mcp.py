"""The real MCP client against a `sous mcp` process."""

import asyncio
import json
import sys
from pathlib import Path

from mcp import Client, StdioServerParameters

from assistant import AsyncAssistant, Recipe
from assistant.mcp.server import server_for
from tests.assistant.test_api import Endless
from tests.faults.stand_ins import settings_for
from tests.support import OMELETTE

# Stand-in encoders, which print as some libraries do.
NOISY = """
import assistant.cli, assistant.equipment
from tests.faults.stand_ins import encoders
assistant.equipment.encoders = lambda *names: print("noise", end="") or encoders(*names)
assistant.cli.main()
"""


def text_of(result):
    return "\n".join(each.text for each in result.content)


async def test_a_client_started_from_the_printed_settings(command, cheap):
    entry = json.loads(command("mcp", "--json")[1])["mcpServers"]["sous"]
    cheap.household.remember("eggs", "allergy", "son")
    Path("tools.py").touch()
    async with Client(StdioServerParameters(**entry)) as client:
        result = await client.call_tool("scale", {"recipe": OMELETTE, "wish": "for 3"})
    assert result.content[0].text == Recipe.from_text(OMELETTE).scaled(1.5).to_text()
    assert "(son)" in result.content[1].text


async def test_the_tools(cheap, tmp_path):
    (kept := tmp_path / "kept.md").write_text("Mine.", "utf-8")
    (file := tmp_path / "omelette.md").write_text(OMELETTE, "utf-8")
    variables = {
        f"SOUS_{name.upper()}": str(value) for name, value in settings_for(tmp_path / "home").items()
    }
    process = StdioServerParameters(
        command=sys.executable, args=["-c", NOISY, "mcp"], env=variables, cwd=Path(__file__).parents[2]
    )
    noise, progress = [], []

    async def hear(message):
        noise.extend([message] * isinstance(message, Exception))

    async def note(*report):
        progress.append(report)

    async with Client(process, message_handler=hear) as client:

        async def call(tool, **arguments):
            result = await client.call_tool(tool, arguments, progress_callback=note)
            assert not result.is_error, text_of(result)
            return result

        async def refusal(tool, **arguments):
            result = await client.call_tool(tool, arguments)
            assert result.is_error
            return text_of(result)

        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert tools["scale"].input_schema["required"] == ["recipe", "wish"]
        assert tools["remember"].input_schema["properties"]["reason"]["enum"] == [
            "allergy",
            "diet",
            "dislike",
        ]
        assert tools["show"].annotations.read_only_hint and not tools["export"].annotations.read_only_hint

        assert "⚠ Contains: egg" in text_of(await call("show", recipe=OMELETTE))
        assert (await call("import_recipes", source=str(file))).structured_content["added"] == 1
        assert [number for number, _, _ in progress] == list(range(1, len(progress) + 1))
        assert progress[0][2] == "Reading recipes"
        found = await call("search", words="cheese omelette")
        assert "milk" in found.structured_content["recipes"][0]["contains"]
        assert "Cheese Omelette" in text_of(await call("recipe", words="cheese omelette"))

        await call("remember", what="dairy", reason="allergy", person="son")
        about_a_recipe = {
            "show": {"recipe": "cheese omelette"},
            "customize": {"recipe": str(file), "wish": "no chives"},
            "scale": {"wish": "x2"},
            "convert": {"wish": "us"},
            "ask": {"question": "how many eggs?"},
            "export": {"path": str(tmp_path / "new.cook")},
        } | {name: {} for name in ("nutrition", "code", "timeline", "cook", "save")}
        taking_one = {name for name, tool in tools.items() if "recipe" in tool.input_schema["properties"]}
        assert taking_one == {*about_a_recipe, "images"}
        for name, arguments in about_a_recipe.items():
            result = await call(name, **{"recipe": OMELETTE} | arguments)
            data = result.structured_content
            assert "milk" in data["contains"] and "(son)" in data["warnings"][0], name
            assert f"⚠ {data['warnings'][0]}" in text_of(result), name

        listed = await call("shopping", recipes=[OMELETTE], items=["2 lemons"], bought=["lemons"])
        assert "☑ lemons" in text_of(listed) and "(son)" in listed.structured_content["warnings"][0]
        assert "trifle" in await refusal("shopping", items=["1 leek"], bought=["trifle"])
        assert "leek" not in text_of(await call("shopping"))

        assert "kept.md" in await refusal("export", recipe=OMELETTE, path=str(kept), overwrite=True)
        assert "gone.jpg does not exist" in await refusal("ingredients", photo=str(tmp_path / "gone.jpg"))
        assert "gone.mp4" in await refusal("video", path=str(tmp_path / "gone.mp4"))
        assert "limit" in await refusal("search", words="soup", limit=0)
        unclear = await client.call_tool("scale", {"recipe": OMELETTE, "wish": "somewhat"})
        assert unclear.is_error and unclear.structured_content["error"]["kind"] == "unclear"
    assert (noise, kept.read_text("utf-8")) == ([], "Mine.")


async def test_a_cancelled_request_stops_its_work(cheap, monkeypatch):
    monkeypatch.setattr("tools.customize.customize.customize", endless := Endless())
    working = asyncio.Event()

    async def note(*_):
        working.set()

    async with Client(server_for(AsyncAssistant())) as client:
        arguments = {"recipe": OMELETTE, "wish": "no eggs"}
        task = asyncio.create_task(client.call_tool("customize", arguments, progress_callback=note))
        await working.wait()
        task.cancel()
        assert await endless.was_stopped()
