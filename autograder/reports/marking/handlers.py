"""The addresses of the page. Each reads the folder as it is now."""

from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
from tornado.web import Application, HTTPError

from autograder.errors import UserError, cause_of
from autograder.reports import pages, publish
from autograder.reports.marking import changes, forms
from autograder.reports.marking.access import Door, Guarded
from autograder.reports.marking.agenda import Agenda, held_lessons, is_undecided, needs_points
from autograder.reports.marking.changes import Conflict, Fit, Save
from autograder.reports.marking.commands import command_for
from autograder.reports.marking.desk import Desk
from autograder.reports.marking.publisher import Publisher
from autograder.storage import digest
from autograder.store import journal, marks
from autograder.store.results import Class, Results

TROUBLES = {
    400: "Dit verzoek is niet begrepen. Herlaad de pagina.",
    403: "Geen toegang. Open het hele adres dat ‘cursus beoordeel’ in de terminal toont.",
    404: "Deze pagina, student of vraag bestaat niet (meer).",
}
UNFORESEEN = "Er ging iets mis in het programma. In de terminal staat wat."
ON_SAVING = {
    Fit.FITS: "Opgeslagen",
    Fit.WORK_CHANGED: "Opgeslagen, maar het werk of de vraag is intussen gewijzigd. Bekijk het opnieuw.",
}


def _explained(error: BaseException | None) -> str | None:
    """For a cause outside the program."""
    if isinstance(error, OSError):
        return f"De resultatenmap kan niet worden gebruikt: {cause_of(error)}."
    return str(error) if isinstance(error, UserError) else None


class Handler(Guarded):
    @property
    def desk(self) -> Desk:
        desk: Desk = self.settings["desk"]
        return desk

    @property
    def publisher(self) -> Publisher:
        publisher: Publisher = self.settings["publisher"]
        return publisher

    def page(self, template: str, results: Results, everyone: Class, **values: Any) -> bytes:
        return pages.render(
            template,
            is_editable=True,
            nonce=self.nonce,
            path=self.request.path,
            publisher=self.publisher,
            settings=results.settings,
            term=results.term,
            agenda=Agenda(everyone),
            forms=forms,
            held_lessons=held_lessons,
            needs_points=needs_points,
            is_undecided=is_undecided,
            decisions_of=partial(marks.decisions, results.db),
            command_for=partial(command_for, folder=results.folder.path),
            **values,
        )

    def log_exception(self, typ: Any, value: BaseException | None, tb: Any) -> None:
        if not _explained(value):
            super().log_exception(typ, value, tb)

    def write_error(self, status_code: int, **details: Any) -> None:
        _, error, _ = details.get("exc_info", (None, None, None))
        message = _explained(error) or TROUBLES.get(status_code, UNFORESEEN)
        if self.request.method == "GET":
            self.write(pages.render("beoordelen/storing.html", message=message))
        else:
            self.write({"state": "failed", "message": f"Niet opgeslagen. {message}"})


class HoldsHandler(Handler):
    def get(self) -> None:
        with self.desk.opened() as results:
            self.write(self.page("beoordelen/afhandelen.html", results, self.desk.whole_class(results)))


class QuestionHandler(Handler):
    def get(self, part: str) -> None:
        with self.desk.opened() as results:
            everyone = self.desk.whole_class(results)
            if not (question := Agenda(everyone).rounds.get(part)):
                raise HTTPError(404)
            self.write(self.page("beoordelen/vraag.html", results, everyone, question=question))


class LearnerHandler(Handler):
    def get(self, key: str) -> None:
        with self.desk.opened() as results:
            nearby = self.desk.around(results, key)
            if key not in {standing.learner.key for standing in [*nearby.standings, *nearby.submissions]}:
                raise HTTPError(404)
            self.write(self.page("beoordelen/student.html", results, nearby, key=key))


class FeedbackHandler(Handler):
    def get(self, key: str) -> None:
        with self.desk.opened() as results:
            agenda = Agenda(self.desk.around(results, key))
            if not (standing := agenda.standings.get(key) or agenda.submissions.get(key)):
                raise HTTPError(404)
            self.write(pages.feedback(standing))


class OverviewHandler(Handler):
    def get(self) -> None:
        with self.desk.opened() as results:
            everyone = self.desk.whole_class(results)
            overview = publish.overview_of(results, everyone, results.term.lessons)
            strays = journal.read(results.db).strays
            self.write(self.page(publish.OVERVIEW, results, everyone, overview=overview, strays=strays))


class StatusHandler(Handler):
    def get(self) -> None:
        self.write(pages.render("beoordelen/lijst.html", publisher=self.publisher))


class SaveHandler(Handler):
    def post(self) -> None:
        try:
            request = msgspec.json.decode(self.request.body, type=Save)
        except msgspec.DecodeError as error:
            raise HTTPError(400) from error

        with self.desk.opened() as results:
            try:
                fit = changes.save(results, request)
            except UserError as error:
                self.set_status(422)
                self.write({"state": "failed", "message": f"Niet opgeslagen. {error}"})
            except Conflict as conflict:
                self._refuse(results, request, conflict.stored)
            else:
                self._confirm(results, request, fit)

    def _cards(self, results: Results, nearby: Class, request: Save) -> str:
        return self.page("beoordelen/kaarten.html", results, nearby, key=request.change.key).decode()

    def _refuse(self, results: Results, request: Save, stored: str) -> None:
        what = f"‘{stored}’ opgeslagen" if stored else "alles gewist"
        message = f"Niet opgeslagen: in een ander venster is hier intussen {what}. Sla opnieuw op om dat te vervangen."
        cards = self._cards(results, self.desk.around(results, request.change.key), request)
        self.set_status(409)
        self.write({"state": "failed", "message": message, "cards": cards, "other": digest(stored)})

    def _confirm(self, results: Results, request: Save, fit: Fit) -> None:
        self.publisher.note_change()
        nearby = self.desk.around(results, request.change.key)
        with suppress(OSError):  # The mark is safe. The publisher meets the same trouble, and reports it.
            publish.write_feedback(results, nearby.standings)
        state = "saved" if fit == Fit.FITS else "outdated"
        self.write({"state": state, "message": ON_SAVING[fit], "cards": self._cards(results, nearby, request)})


class UnknownHandler(Handler):
    def get(self) -> None:
        raise HTTPError(404)


def application(door: Door, desk: Desk, publisher: Publisher) -> Application:
    return Application(
        [
            ("/", HoldsHandler),
            ("/vraag/([^/]+)", QuestionHandler),
            ("/student/([^/]+)", LearnerHandler),
            ("/feedback/([^/]+)", FeedbackHandler),
            ("/overzicht", OverviewHandler),
            ("/lijst", StatusHandler),
            ("/opslaan", SaveHandler),
        ],
        default_handler_class=UnknownHandler,
        log_function=lambda handler: None,
        door=door,
        desk=desk,
        publisher=publisher,
    )
