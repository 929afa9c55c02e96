from django.contrib.admin.apps import AdminConfig


class ModerationAdminConfig(AdminConfig):
    default_site = "rainbow_site.admin_site.ModerationSite"
