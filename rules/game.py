"""The way into the rules, for either kind of game."""

from quartermaster.rules.battle import deck
from quartermaster.rules.battle import record as battle_record
from quartermaster.rules.battle import referee as battle_referee
from quartermaster.rules.battle import state as battle_state
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.campaign import record as campaign_record
from quartermaster.rules.campaign import referee as campaign_referee
from quartermaster.rules.campaign import state as campaign_state
from quartermaster.rules.campaign.state import Campaign
from quartermaster.rules.campaign.turn import Marker
from quartermaster.rules.commands import CampaignCommand, Command
from quartermaster.rules.dice import Dice
from quartermaster.rules.events import CampaignEvent, Event
from quartermaster.rules.refusal import Reason, Refusal
from quartermaster.rules.scenario import GM, BattleScenario, Scenario

State = Battle | Campaign
Events = tuple[Event, ...]


def opening(scenario: Scenario) -> Events:
    """The events that begin turn 1."""
    if isinstance(scenario, BattleScenario):
        return tuple(deck.begin_turn(battle_state.before_play(scenario)))
    marker = Marker(campaign_state.before_play(scenario))
    marker.begin_turn()
    return tuple(marker.events)


def start(scenario: Scenario, events: Events | None = None) -> State:
    """The state in turn 1. A saved game passes the opening events that it stored."""
    events = opening(scenario) if events is None else events
    if isinstance(scenario, BattleScenario):
        return apply(battle_state.before_play(scenario), events)
    return apply(campaign_state.before_play(scenario), events)


def decide(state: State, command: Command, dice: Dice, by: str = GM) -> Events:
    """What the command comes to, or a `Refusal`. `by` is a side's id, `GM` or `TABLE`."""
    if isinstance(state, Battle):
        return tuple(battle_referee.decide(state, command, dice, by))
    if isinstance(command, CampaignCommand):
        return tuple(campaign_referee.decide(state, command, by))
    raise Refusal(None, Reason.WRONG_KIND)


def apply(state: State, events: Events) -> State:
    for event in events:
        if isinstance(state, Battle):
            state = battle_record.apply(state, event)
        elif isinstance(event, CampaignEvent):
            state = campaign_record.apply(state, event)
        else:
            raise ValueError(f"not an event of this kind of game: {event!r}")
    return state
