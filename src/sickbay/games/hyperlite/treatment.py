"""Medical attention, from a medic, a gadget or a hospital."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from msgspec.structs import replace

from sickbay.gamekit import (
    Attempt,
    Choice,
    Context,
    Illegal,
    Option,
    Roll,
    Treated,
    Treatments,
    Unhelped,
    at_most,
    d,
    one_of,
)
from sickbay.games.hyperlite.adventurer import (
    SEQUENCE,
    WOUNDED_PENALTY,
    Adventurer,
    Body,
    read_ability,
    status,
    with_score,
)
from sickbay.games.hyperlite.events import Recovered
from sickbay.games.hyperlite.healing import restorable
from sickbay.games.hyperlite.injury import preview


class Cost(NamedTuple):
    move: bool
    test: bool

    def __str__(self) -> str:
        return f"{'a' if self.move else 'no'} move and {'a' if self.test else 'no'} test"


# What attention costs the medic. (Life & Death: Medical Attention.)
BY_HAND = Cost(move=True, test=True)
GADGETS = {
    "plain": Cost(move=True, test=True),
    "auto": Cost(move=True, test=False),
    "free": Cost(move=False, test=True),
    "both": Cost(move=False, test=False),
}


class Attention(Attempt, frozen=True):
    gadget: Annotated[
        str | None, Option("Spares the test (auto), the move (free), both, or neither (plain).", "KIND")
    ] = None
    bonus: Annotated[int | None, Option("It adds to what the medic may roll.")] = None


def treat(patient: Adventurer, medic: Adventurer | None, attempt: Attention, context: Context) -> Adventurer:
    """Medical attention brings the patient round if the medic passes a test, or a gadget spares it.
    (Life & Death: Medical Attention.)
    """
    gadget = one_of(attempt.gadget, tuple(GADGETS)) if attempt.gadget is not None else None
    cost = GADGETS[gadget] if gadget else BY_HAND
    context.log(patient, Treated, "medical attention", medic, _means(attempt, gadget, cost))
    test = _test(patient, medic, gadget, cost, attempt)
    if not (context.check(test) if isinstance(test, Roll) else test):
        context.log(patient, Unhelped, is_hopeless=isinstance(test, Roll) and test.foregone is False)
        return patient

    in_scene = patient.scene_left is not None
    return bring_round(patient, "from medical attention", context, rescued=in_scene)


def _test(
    patient: Adventurer, medic: Adventurer | None, gadget: str | None, cost: Cost, attempt: Attention
) -> Roll | bool:
    """The result itself, where there is nothing to roll."""
    if attempt.decreed_success is not None:
        return attempt.decreed_success
    if not cost.test:
        return True
    return _test_of_self(patient, _require_tester(medic, gadget), attempt.bonus or 0)


def _test_of_self(patient: Adventurer, medic: Adventurer, bonus: int) -> Roll:
    """The medic succeeds on 2D ≤ INT + Medic level, less 2 if she is wounded.
    (Our ruling; Life & Death: Wounded, for the 2.)
    """
    penalty = WOUNDED_PENALTY if status(medic) == "wounded" else 0
    target = at_most(medic.wits + medic.medic - penalty + bonus, _test_basis(medic, penalty, bonus))
    return Roll(medic, "task", d(6, 2), f"for medical attention to {patient.name}", target, about=patient)


def care_will_revive(patient: Adventurer) -> bool:
    """Once her scene is over, a hospital or a medic's care wakes an unconscious patient. (Our ruling.)"""
    return bool(
        (patient.hospital or patient.care)
        and patient.scene_left is None
        and status(patient) == "unconscious"
        and restorable(patient)
    )


def bring_round(patient: Adventurer, how: str, context: Context, *, rescued: bool = False) -> Adventurer:
    """One ability goes from 0 to 1: the unconscious wake, and the dying are saved.
    (Life & Death: Medical Attention.)

    `rescued` counts it as her scene's one rescue.
    """
    treated = replace(
        patient,
        rescued=rescued,
        saved=patient.saved or (rescued and status(patient) == "dying"),
        healing_for=0,
        cared_for=0,
    )
    body = context.choose(_restore_choice(patient, treated))
    context.log(patient, Recovered, how, patient.body, body)
    return context.settle(patient, replace(treated, body=body))


# Refusals and wording.


def why_useless(patient: Adventurer, treatment: str) -> str | None:
    """Attention helps only the unconscious and the dying, and once in a scene.
    (Life & Death: Medical Attention; our ruling that a fresh hit allows no more.)
    """
    if patient.body.count(0) < 2:
        return f"is {status(patient)}, and it helps only the unconscious and the dying. Heal her instead"
    if patient.rescued:
        return "has had it once in this scene. It can be tried again when the scene ends"
    if not restorable(patient):
        return "has lost those abilities for good. Only setting her maximum anew can raise it"
    return None


def _require_tester(medic: Adventurer | None, gadget: str | None) -> Adventurer:
    """The test takes Medic-1 or more, or a gadget in anyone's hands. (Life & Death: Medical Attention.)"""
    if not medic:
        raise Illegal(
            "Somebody must make the test. Name a medic (--by), pick a gadget that spares it (--gadget auto), "
            "or decide the outcome (--outcome).",
            on_page="Somebody must make the test. Name a medic, pick a gadget that spares it, or "
            "decide the outcome.",
        )
    if not gadget and medic.medic < 1:
        refusal = f"{medic.name} has no Medic skill. Name a medic, or pick a gadget"
        raise Illegal(f"{refusal} (--gadget).", on_page=f"{refusal}.")
    return medic


def _means(attempt: Attention, gadget: str | None, cost: Cost) -> str:
    if attempt.outcome:
        return f"{attempt.outcome} by the referee's word"
    return f"gadget, {cost}" if gadget else str(cost)


def _test_basis(medic: Adventurer, penalty: int, bonus: int) -> str:
    basis = f"INT {medic.wits} + Medic {medic.medic}"
    if penalty:
        basis += f" − {penalty} wounded"
    if bonus:
        basis += f", bonus {bonus:+}"
    return basis


def _restore_choice(patient: Adventurer, treated: Adventurer) -> Choice[Body]:
    options = restorable(patient)
    return Choice(
        patient,
        "restore",
        "which ability comes back to 1?",
        options,
        options[0],
        lambda text: with_score(patient.body, SEQUENCE.index(read_ability(text, options)), 1),
        lambda body: preview(treated, body),
        matters=len(options) > 1,
    )


def kind_of_care(patient: Adventurer) -> str:
    return "in hospital" if patient.hospital else "under a medic's care"


class MedicalAttention(Treatments[Adventurer]):
    names = ("attention",)
    attempt_type = Attention
    why_useless = staticmethod(why_useless)
    treat = staticmethod(treat)

    def label(self, treatment: str) -> str:
        return "Give attention"

    def options_for(self, patient: Adventurer) -> Mapping[str, Mapping[str, str]]:
        return {**super().options_for(patient), "gadget": {name: str(cost) for name, cost in GADGETS.items()}}

    def skill(self, healer: Adventurer, patient: Adventurer) -> int:
        return healer.medic + healer.wits if healer.medic else 0
