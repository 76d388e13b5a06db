"""Keeps the keys in this process's environment out of what is stored or printed."""

import json
import re
from collections.abc import Mapping
from typing import TypeVar

from pydantic import BaseModel

from skidpad.core.values import Json

_SECRET_NAME = re.compile(r"(^|_)(API_?KEY|KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?)($|_)", re.IGNORECASE)
# Anything shorter, or one plain word, is a placeholder such as "ollama", and would match ordinary text.
_PLACEHOLDER = re.compile(r".{0,7}|[a-z]{8,11}|not[-_]\w+|/.*")

_Model = TypeVar("_Model", bound=BaseModel)


class Redactor:
    def __init__(self, environment: Mapping[str, str]) -> None:
        values = {value.strip() for name, value in environment.items() if _SECRET_NAME.search(name)}
        self._secrets = sorted((v for v in values if not _PLACEHOLDER.fullmatch(v)), key=len, reverse=True)
        self._in_json = [json.dumps(secret, ensure_ascii=False)[1:-1] for secret in self._secrets]

    def text(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[redacted]")
        return text

    def finds(self, data: bytes) -> bool:
        return any(secret.encode(errors="surrogatepass") in data for secret in self._secrets)

    def record(self, record: _Model) -> _Model:
        if self._secrets:
            dumped = record.model_dump_json()
            if any(secret in dumped for secret in self._in_json):
                return record.model_validate(self._value(record.model_dump()))
        return record

    def _value(self, value: Json) -> Json:
        if isinstance(value, dict):
            return {self.text(key): self._value(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self._value(item) for item in value]
        return self.text(value) if isinstance(value, str) else value
