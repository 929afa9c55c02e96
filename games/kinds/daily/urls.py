from datetime import date

from django.urls import path, register_converter

from games.kinds.daily import views


class DateConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
    to_python = staticmethod(date.fromisoformat)  # its ValueError means that the path does not match
    to_url = staticmethod(str)


register_converter(DateConverter, "date")

urlpatterns = [
    path("daily/", views.day_page, name="daily"),
    path("daily/play/", views.play, name="play_daily"),
    path("daily/<date:day>/", views.day_page, name="daily"),
    path("daily/<date:day>/play/", views.play, name="play_daily"),
    path("daily/<date:day>/par/", views.par_replay, name="daily_par"),
    path("g/<slug:match_id>/daily/", views.result, name="daily_result"),
]
