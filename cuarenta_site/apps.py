from django.contrib.admin import apps


class OperatorAdmin(apps.AdminConfig):
    default_site = "cuarenta_site.admin.OperatorSite"
