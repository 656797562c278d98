package dev.mecs.behaviour.reload.heard;

import dev.mecs.runtime.RemovalCause;
import java.util.ArrayList;
import java.util.List;

/** What a view's code has been told, by both versions of it. */
public final class Heard {
    public final List<RemovalCause> removed = new ArrayList<>();
    public int starts;
    public int added;
    public long pushed;
}
