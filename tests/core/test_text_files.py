import pytest

from skidpad.core.errors import InputError
from skidpad.core.text_files import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize(("saved", "text"), [("", ""), ("a", "a"), ("a: é\r\nb\rc\x1a", "a: é\nb\nc")])
def test_text_is_the_same_however_it_was_saved(encoding, mark, saved, text):
    assert decode((mark + saved).encode(encoding), "f") == text


def test_a_bad_byte_is_found_after_a_byte_order_mark():
    with pytest.raises(InputError, match="f:2: byte 0xEB is not UTF-8;"):
        decode(b"\xef\xbb\xbfa\n\xeb", "f")
