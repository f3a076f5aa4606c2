"""The one list of views, which drives the navigation, the subcommands, the printed spec and the report."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Listing:
    """A view's name, and the words by which the navigation and other views refer to it."""

    name: str
    title: str
    question: str
    section: str
    #: False for a view that needs the browser's storage.
    is_command: bool = True

    @property
    def in_report(self) -> bool:
        """A plan lists rows, and a report holds none."""
        return self.is_command and self.name not in ("plan", "rows", "report")


#: The groups of the navigation, in the order of the work on a judge that has no labels yet.
SECTIONS = ("Measure", "Diagnose", "Confirm", "Record")

LISTINGS = {
    listing.name: listing
    for listing in (
        Listing("gap", "Gap", "How far apart are judge and humans, and which bias explains it?", "Diagnose"),
        Listing("taxonomy", "Disagreements", "Which criteria and slices hold the disagreements?", "Diagnose"),
        Listing("rows", "Rows", "What does the judge get wrong, row by row?", "Diagnose"),
        Listing("scores", "Scores", "Does the judge give the humans' scores, classes or ties?", "Diagnose"),
        Listing("systems", "Systems", "Does the judge rank the systems as humans do?", "Diagnose"),
        Listing("lint", "Rubric", "What is wrong with the rubric?", "Diagnose"),
        Listing("plan", "Plan", "Which rows should be labelled?", "Measure"),
        Listing("label", "Label", "Label the planned rows, blind", "Measure", is_command=False),
        Listing("estimate", "Estimates", "What do the labels say about the whole table?", "Measure"),
        Listing("position", "Position", "Does the verdict change when the answers swap places?", "Confirm"),
        Listing("compare", "Compare", "Did the new judge or prompt help?", "Confirm"),
        Listing("calibration", "Calibration", "Is the judge right when it is sure?", "Confirm"),
        Listing("agreement", "Agreement", "Is the judge as good as another person?", "Confirm"),
        Listing("report", "Report", "Validation report", "Record"),
        Listing("tracker", "Tracker", "Is the judge changing from run to run?", "Record", is_command=False),
    )
}
