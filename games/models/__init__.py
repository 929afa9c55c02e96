from games.models.cups import Cup, CupGame, CupScore
from games.models.daily import Deal
from games.models.guests import SeatClaim, SeatMove
from games.models.lobby import HostSettings, Invite, Member, Plan, Room, Ticket
from games.models.matches import LogEntry, Match, Seat, Status, StopReason, Upload
from games.models.moderation import ModerationAction, Report
from games.models.operations import Lock, Outage, Pulse
from games.models.results import Board, Result, Standing

__all__ = [
    "Board",
    "Cup",
    "CupGame",
    "CupScore",
    "Deal",
    "HostSettings",
    "Invite",
    "Lock",
    "LogEntry",
    "Match",
    "Member",
    "ModerationAction",
    "Outage",
    "Plan",
    "Pulse",
    "Report",
    "Result",
    "Room",
    "Seat",
    "SeatClaim",
    "SeatMove",
    "Standing",
    "Status",
    "StopReason",
    "Ticket",
    "Upload",
]
