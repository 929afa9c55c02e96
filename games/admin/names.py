from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest

from accounts.models import BarredName
from games.admin.base import ReadOnlyAdmin, ruling_action
from games.lobby.moderation import Ruling


@admin.register(BarredName)
class BarredNameAdmin(ReadOnlyAdmin):
    actions = ["allow_name"]
    fields = ["nickname"]
    ordering = ["-pk"]
    search_fields = ["nickname"]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_moderate_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return self.has_moderate_permission(request)

    @ruling_action("Allow the name again")
    def allow_name(self, ruling: Ruling, name: BarredName) -> None:
        ruling.allow_name(name)
