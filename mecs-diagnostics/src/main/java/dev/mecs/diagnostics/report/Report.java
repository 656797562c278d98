package dev.mecs.diagnostics.report;

import java.util.Comparator;
import java.util.List;

/**
 * The model from which every report format is written: the problems, games and views of one compilation.
 *
 * @param outsideGames what it declares that is in none of its games and views: in a library, everything
 */
public record Report(List<Problem> problems, List<Game> games, List<GameView> views, Schema outsideGames) {
    /** Sorts the lists, so that the order in which the compiler read its files does not show. */
    public Report {
        problems = problems.stream().distinct().sorted(Problem.ORDER).toList();
        games = games.stream().sorted(Comparator.comparing(Game::name)).toList();
        views = views.stream().sorted(Comparator.comparing(GameView::name)).toList();
    }
}
