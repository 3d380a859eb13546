from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from neuropro.export import figures
from neuropro.gui import theme
from neuropro.gui.widgets.plot import PlotGrid, PlotView
from neuropro.plots import Axis, Plot, Points
from tests.export.test_figures import every_mark


def test_the_window_draws_every_mark_and_saves_the_figure_for_paper(desk):
    view, plot = PlotView(), every_mark()
    view.show_plot(plot)
    assert not view.grab().toImage().allGray()
    assert "&lt;b&gt;" in view.legend.text() and view.caption.text() == "Title"
    view.save(desk.folder / "plot.svg")
    assert (desk.folder / "plot.svg").read_text(encoding="utf-8") == figures.svg(plot)
    view.copy()
    assert QApplication.clipboard().image().size() == QImage.fromData(figures.png(plot)).size()


def test_a_point_is_drawn_where_it_belongs_in_its_colour(desk):
    view = PlotView()
    view.show_plot(Plot("", Axis(limits=(0, 10)), Axis(limits=(10, 0)), [Points([8], [1], size=20, colour="bad")]))
    view.resize(400, 300)
    view.show()
    picture, place = view.canvas.grab().toImage(), view.canvas.place(8, 1).toPoint()
    assert place.x() > 0.7 * picture.width() and place.y() < 0.3 * picture.height()
    assert picture.pixelColor(place).name() == theme.colours().red
    view.close()


def test_a_grid_keeps_a_view_for_each_plot(desk):
    grid = PlotGrid()
    for count in (3, 1, 0, 2):
        grid.show_plots([Plot(str(number)) for number in range(count)])
        assert [view.caption.text() for view in grid.views] == list(map(str, range(count)))
