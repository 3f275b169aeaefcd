"""From settings to the things that the graphs work with."""

from functools import cache

from assistant.settings import Settings
from graphs.kitchen import Kitchen, Method
from tools.base.database import Database
from tools.cookbook.shelf import Encoders
from tools.illustrate.options import Drawing
from tools.models.encoders import SentenceEncoder, SiglipEncoder
from tools.models.interfaces import ChatModel
from tools.video.options import Watching


@cache
def encoders(photo: str, text: str, device: str) -> Encoders:
    """Shared by every Assistant in the process, so that a second home loads nothing."""
    return Encoders(SiglipEncoder(photo, device), SentenceEncoder(text, device))


def equip(settings: Settings, database: Database, model: ChatModel) -> Kitchen:
    return Kitchen(
        database,
        settings.cache,
        encoders(settings.photo_encoder, settings.text_encoder, settings.device),
        model,
        Method(settings.strategy, settings.candidates, settings.agreement, settings.look),
        settings.starter_cookbook,
        Drawing(
            settings.image_model,
            settings.image_lora,
            settings.image_memory,
            settings.image_steps,
            settings.image_size,
            settings.device,
            settings.image_guidance,
        ),
        Watching(settings.speech_model, settings.detector, settings.device),
        settings.chroma_url,
    )
