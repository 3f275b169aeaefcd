from tests.models.conftest import disc, small_llava  # noqa: F401 - fixtures
