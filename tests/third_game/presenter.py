from django import forms

from games.present import setup
from games.present.drawing import Drawing, ending_context
from games.present.fragments import render
from games.present.presenter import Presenter


class NimRoomForm(setup.RoomForm):
    DEFAULTS = setup.RoomForm.DEFAULTS | {"sticks": 10}

    sticks = forms.IntegerField(label="Sticks", min_value=1, max_value=50)

    def options(self):
        return {"sticks": self.cleaned_data["sticks"]}


class NimPresenter(Presenter):
    slug = "nim"
    name = "Nim"
    room_form = NimRoomForm

    def draw(self, scene):
        context = {"scene": scene} if scene.waiting else ending_context(scene)
        return Drawing(render("nim/table.html", context), scene.state, attention=scene.my_turn)

    def describe_options(self, options):
        return [f"{options['sticks']} sticks"]
