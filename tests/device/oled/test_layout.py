from quartermaster.device.oled.screen.layout import lay_out
from quartermaster.device.oled.screen.model import KEYS, Row, Screen


def test_a_buttons_band_is_the_same_whichever_others_are_offered():
    def places(*keys):
        screen = Screen("Pick", rows=tuple(Row(f"by {key}", key=key) for key in keys))
        return {(text.text, text.y) for text in lay_out(screen)}

    assert places("▲", "▼") | places("ROLL") == places(*KEYS)
