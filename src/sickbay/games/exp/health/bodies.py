"""Bodies to pick a hit location from: SVG paths in a 120 by 200 frame, each with its names."""

from sickbay.gamekit import BodyPart


def _box(x: float, y: float, width: float, height: float, corner: float = 3) -> str:
    across, down, arc = width - 2 * corner, height - 2 * corner, f"a{corner} {corner} 0 0 1"
    return (
        f"M{x + corner} {y}h{across}{arc} {corner} {corner}v{down}{arc} {-corner} {corner}"
        f"h{-across}{arc} {-corner} {-corner}v{-down}{arc} {corner} {-corner}z"
    )


def _pair(x: float, y: float, width: float, height: float, corner: float = 3) -> str:
    return _box(x, y, width, height, corner) + _box(120 - x - width, y, width, height, corner)


# fmt: off
_BODIES = {
    "anthro": (
        ("M48 14a12 12 0 0 1 24 0z",  "Forehead", "Head", "Face"),
        (_box(48, 15, 24, 7, 2),      "Eyes", "Head", "Face"),
        ("M48 23h24a12 10 0 0 1-24 0z", "Mouth", "Head", "Face"),
        (_box(55, 34, 10, 6, 2),      "Throat", "Neck"),
        (_pair(25, 41, 15, 13, 6),    "Shoulder", "Left Arm", "Right Arm"),
        (_box(41, 41, 38, 25, 5),     "Pectorals", "Upper Back", "Chest", "Back"),
        (_pair(25, 55, 12, 22, 5),    "Biceps", "Triceps", "Left Arm", "Right Arm"),
        (_pair(23, 78, 11, 24, 5),    "Forearm", "Left Arm", "Right Arm"),
        (_pair(21, 103, 12, 14, 5),   "Hand", "Left Arm", "Right Arm"),
        (_box(43, 67, 34, 25, 4),     "Abdomen", "Lower Back", "Stomach", "Back"),
        (_pair(41, 93, 12, 15, 4),    "Hip", "Buttock", "Buttocks"),
        (_box(54, 93, 12, 15, 4),     "Groin", "Buttock", "Buttocks"),
        (_pair(42, 109, 16, 32, 6),   "Thigh", "Hamstring", "Left Leg", "Right Leg"),
        (_pair(44, 142, 13, 9, 4),    "Knee Cap", "Knee", "Left Leg", "Right Leg"),
        (_pair(44, 152, 12, 28, 5),   "Shin", "Calf", "Left Leg", "Right Leg"),
        (_pair(45, 181, 10, 7, 3),    "Ankle", "Left Leg", "Right Leg"),
        (_pair(38, 189, 18, 9, 4),    "Foot", "Heel", "Left Leg", "Right Leg"),
    ),
    "alien": (
        (_pair(34, 8, 16, 16, 8) + _pair(41, 25, 5, 14, 2), "Sensors"),
        (_box(38, 40, 44, 26, 13),    "Brain Center", "Brain"),
        (_box(42, 68, 36, 20, 9),     "Control Unit"),
        (_box(30, 90, 60, 52, 25),    "Body Mass"),
        (_pair(12, 72, 28, 10, 5) + _pair(10, 84, 10, 26, 5), "Articulation"),
        (_pair(5, 112, 20, 20, 10),   "Peripheral"),
        (_pair(30, 142, 10, 50, 5) + _pair(47, 145, 10, 40, 5), "Locomotion"),
    ),
    "robot": (
        (_box(42, 14, 36, 18, 5),     "Brain"),
        (_box(38, 34, 44, 14, 7),     "Sensors"),
        (_box(34, 54, 52, 38, 5),     "Control Unit"),
        (_box(38, 94, 44, 42, 5),     "Power Plant"),
        (_pair(16, 56, 16, 16, 8) + _pair(18, 74, 10, 38, 4), "Articulations", "Articulation"),
        (_pair(12, 114, 20, 22, 4),   "Peripheral"),
        (_pair(42, 138, 12, 24, 3) + _box(24, 164, 72, 28, 14), "Locomotion"),
    ),
}
# fmt: on
BODIES = {
    family: tuple(BodyPart(path, tuple(names)) for path, *names in parts) for family, parts in _BODIES.items()
}
