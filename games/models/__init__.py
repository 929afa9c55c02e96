from games.models.cups import Cup, CupGame, CupScore
from games.models.daily import Deal
from games.models.grades import Grade, Slip
from games.models.guests import SeatClaim, SeatMove
from games.models.lobby import HostSettings, Invite, Member, Plan, Regular, Room, Ticket
from games.models.matches import LogEntry, Match, Seat, Status, StopReason, Upload
from games.models.moderation import ModerationAction, Report
from games.models.operations import Lock, Outage, Pulse
from games.models.results import Board, Result, Standing
from games.models.shared_deals import Attempt, PostedDeal, SharedDeal

__all__ = [
    "Attempt",
    "Board",
    "Cup",
    "CupGame",
    "CupScore",
    "Deal",
    "Grade",
    "HostSettings",
    "Invite",
    "Lock",
    "LogEntry",
    "Match",
    "Member",
    "ModerationAction",
    "Outage",
    "Plan",
    "PostedDeal",
    "Pulse",
    "Regular",
    "Report",
    "Result",
    "Room",
    "Seat",
    "SeatClaim",
    "SeatMove",
    "SharedDeal",
    "Slip",
    "Standing",
    "Status",
    "StopReason",
    "Ticket",
    "Upload",
]
