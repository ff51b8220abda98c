from django.urls import include, path

from exchange.views import exports, imports, personal

in_league = [
    path("import/", imports.send, name="import"),
    path("import/<int:pk>/", imports.preview, name="import_preview"),
    path("import/<slug:key>.csv", imports.template, name="import_template"),
    path("export/", exports.exports, name="exports"),
    path("export/league.json", exports.archive, name="league_archive"),
    path("export/<slug:key>.csv", exports.spreadsheet, name="spreadsheet"),
]

urlpatterns = [
    path("accounts/export/", personal.export, name="export_account"),
    path("accounts/erase/", personal.erase, name="erase_account"),
    path("leagues/<slug:slug>/", include(in_league)),
]
