"""The choice of screens for the presentation view and for the speaker's notes."""

from collections.abc import Sequence

from PySide6.QtGui import QScreen


def group_overlapping_screens(screens: Sequence[QScreen]) -> list[list[QScreen]]:
    """Group the screens that overlap, directly or through another one. Mirrored screens form one group."""
    groups: list[list[QScreen]] = []
    for screen in screens:
        overlapping = [
            group for group in groups if any(screen.geometry().intersects(member.geometry()) for member in group)
        ]
        groups = [group for group in groups if group not in overlapping]
        groups.append([*(member for group in overlapping for member in group), screen])
    return groups


def assign_screens(
    screens: Sequence[QScreen], primary_screen: QScreen, preferred_name: str
) -> tuple[QScreen, list[QScreen]] | None:
    """Return the audience's screen and the screens that do not mirror it, or None if all screens form one group."""
    groups = group_overlapping_screens(screens)
    if len(groups) < 2:
        return None
    default_screen = next(group[0] for group in groups if primary_screen not in group)
    audience_screen = next((screen for screen in screens if screen.name() == preferred_name), default_screen)
    return audience_screen, [screen for group in groups if audience_screen not in group for screen in group]
