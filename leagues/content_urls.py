from django.urls import path

from leagues.views import content, content_files

# A `path` is a row's or a table's place, with dots: "rosters.human.positions.ogre".
urlpatterns = [
    path("", content.overview, name="content"),
    path("file/", content_files.download, name="content_file"),
    path("import/", content_files.upload, name="content_import"),
    path("all/<str:path>/", content.listing, name="content_listing"),
    path("add/<str:path>/", content.add, name="content_add"),
    path("copy/<str:path>/", content.copy, name="content_copy"),
    path("one/<str:path>/", content.row, name="content_row"),
    path("edit/<str:path>/", content.edit, name="content_edit"),
    path("withdraw/<str:path>/", content.withdraw, name="content_withdraw"),
]
