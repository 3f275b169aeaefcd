"""Settings: a keyword beats a SOUS_* variable, which beats config.toml in the home folder."""

import os
import tomllib
from pathlib import Path
from typing import Any, Literal

from platformdirs import user_cache_path, user_data_path
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)

from tools.base.address import server_address
from tools.base.errors import BadInput
from tools.recipe.reading import read_text


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, validate_default=True, hide_input_in_errors=True)

    home: Path = Field(user_data_path("sous", False), description="Your recipes, conversations and profile.")
    cache: Path = Field(user_cache_path("sous", False), description="What is the same for every home.")
    starter_cookbook: bool = Field(True, description="Search the starter cookbook beside your own.")
    strategy: Literal["auto", "write", "adapt"] = Field("auto", description="`auto` writes if the model can.")
    candidates: int = Field(5, ge=1, le=11, description="How many candidates vote.")
    agreement: Literal["cosine", "bleu", "sacrebleu", "rouge_l"] = Field(
        "cosine", description="How they are compared."
    )
    look: bool = Field(False, description="Whether `adapt` asks the vision-language model about the photo.")
    model: str | None = Field(None, description="A hub name, a folder, or the model's name on the server.")
    adapter: str | None = Field(None, description="A PEFT adapter for a local model.")
    device: str = Field(
        "auto", pattern=r"^(auto|cpu|mps|cuda(:\d+)?)$", description="Where local models run."
    )
    precision: Literal["auto", "full", "8bit", "4bit"] = Field(
        "auto", description="Of a local model's weights."
    )
    cuda_graphs: bool = Field(False, description="Replay a local model's steps as CUDA graphs.")
    server_url: str | None = Field(None, description="An OpenAI-compatible server to use as the model.")
    api_key: SecretStr | None = Field(None, description="That server's key.")
    photo_encoder: str = Field("google/siglip2-large-patch16-256", description="A SigLIP model.")
    text_encoder: str = Field(
        "sentence-transformers/all-MiniLM-L6-v2", description="A sentence-transformers model."
    )
    image_model: str | None = Field(None, description="A diffusers checkpoint or folder for step pictures.")
    image_lora: str | None = Field(None, description="A LoRA for it, such as a few-step adapter.")
    image_memory: str | None = Field(None, description="A folder of memory nets from `sous train images`.")
    image_steps: int | None = Field(None, ge=1, le=150, description="The sampler's steps.")
    image_guidance: float | None = Field(None, ge=0, le=50, description="Its classifier-free guidance.")
    image_size: int | None = Field(None, ge=8, le=2048, multiple_of=8, description="In pixels, each way.")
    speech_model: str | None = Field(None, description="A Whisper model.")
    detector: str = Field("facebook/detr-resnet-50", description="Finds people in a video's frames.")
    chroma_url: str | None = Field(None, description="A Chroma server to hold the index of your recipes.")
    concurrency: int = Field(4, ge=1, le=256, description="The most requests at once to the model's server.")

    @field_validator("home", "cache")
    @classmethod
    def _absolute(cls, folder: Path) -> Path:
        return Path(os.path.expanduser(folder)).absolute()  # noqa: PTH111 - Path.expanduser raises on an unknown ~user

    @field_validator(
        "model",
        "adapter",
        "photo_encoder",
        "text_encoder",
        "image_model",
        "image_lora",
        "image_memory",
        "speech_model",
        "detector",
        mode="before",
    )
    @classmethod
    def _folder_as_text(cls, value: object) -> object:
        return str(value) if isinstance(value, Path) else value

    @model_validator(mode="after")
    def _server_has_a_model(self) -> "Settings":
        if self.server_url and not self.model:
            raise ValueError("with server_url, set model to the name of the server's model")
        return self

    def shown(self) -> dict[str, Any]:
        """As JSON's values, without the key. An address that Sous refuses may hold one too."""
        shown = self.model_dump(mode="json")
        for name in filter(shown.get, ("server_url", "chroma_url")):
            try:
                server_address(shown[name], name)
            except BadInput:
                shown[name] = str(SecretStr(shown[name]))
        return shown


def load_settings(**given: Any) -> Settings:
    """A keyword that is None counts as not given."""
    # pydantic-settings would do this, but importing it makes a quick command about a twelfth slower.
    variables = {name.lower(): value for name, value in os.environ.items()}
    chosen: dict[str, Any] = {
        name: value for name in Settings.model_fields if (value := variables.get(f"sous_{name}"))
    }
    chosen |= {name: value for name, value in given.items() if value is not None}
    try:
        home = Settings.model_construct(**chosen).home
        return Settings(**_config_in(Path(home)) | chosen)
    except ValidationError as error:
        first = error.errors()[0]
        name = ".".join(map(str, first["loc"]))
        if first["type"] == "extra_forbidden":
            raise BadInput(
                f"There is no setting {name}; the settings are {', '.join(Settings.model_fields)}."
            ) from None
        reason = first["msg"].removeprefix("Value error, ")
        raise BadInput(f"Bad setting{f' {name}' if name else ''}: {reason[0].lower()}{reason[1:]}.") from None


def _config_in(home: Path) -> dict[str, Any]:
    path = Path(os.path.expanduser(home), "config.toml")  # noqa: PTH111
    try:
        return tomllib.loads(read_text(path)) if os.path.isfile(path) else {}  # noqa: PTH113 - never raises
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"{path} is not valid TOML: {error}.") from error
