"""What this site keeps, said from its own settings and limits so that it stays true."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts import google
from games.lobby import cleanup, guests, kept


def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "contact": settings.CONTACT,
        "has_google": google.is_offered(),
        "has_passwords": not settings.SOCIALACCOUNT_ONLY,
        "has_named_guests": settings.GUESTS,
        "backups": settings.DAILY_BACKUPS if settings.EMBEDDED else 0,
        "is_encrypted": request.is_secure(),
        "guest_days": guests.KEPT_FOR.days,
        "room_days": cleanup.CLOSED_ROOM_AGE.days,
        "kept_days": kept.UNUSED_FOR.days,
        "room_hours": int(cleanup.IDLE_ROOM.total_seconds() // 3600),
        "upload_hours": int(cleanup.UPLOAD_AGE.total_seconds() // 3600),
    }
    return render(request, "privacy.html", context)
