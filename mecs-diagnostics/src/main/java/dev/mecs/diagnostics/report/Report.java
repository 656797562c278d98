package dev.mecs.diagnostics.report;

import java.util.Comparator;
import java.util.List;

/**
 * One compilation.
 *
 * @param outsideGames what it declares that is in none of its games and views: in a library, everything
 */
public record Report(List<Problem> problems, List<Game> games, List<GameView> views, Schema outsideGames) {
    /** Sorts, since compilers find things in the order of their files. */
    public Report {
        problems = problems.stream().distinct().sorted(Problem.ORDER).toList();
        games = games.stream().sorted(Comparator.comparing(Game::name)).toList();
        views = views.stream().sorted(Comparator.comparing(GameView::name)).toList();
    }
}
