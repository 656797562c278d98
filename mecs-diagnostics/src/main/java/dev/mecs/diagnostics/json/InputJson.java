package dev.mecs.diagnostics.json;

import dev.mecs.diagnostics.text.JsonFile;
import dev.mecs.diagnostics.text.JsonValue;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.View;
import dev.mecs.runtime.schema.TypeSchema;
import dev.mecs.runtime.schema.Value;
import dev.mecs.runtime.schema.ViewMirror;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Parses and checks the input lines of a {@link JsonPlayer}. Any mistake throws {@link IllegalArgumentException}. */
final class InputJson {
    private final View view;
    private final ViewMirror mirror;

    InputJson(View view, ViewMirror mirror) {
        this.view = view;
        this.mirror = mirror;
    }

    /** The members of a line's object, in order. A blank line has none. */
    static Map<String, JsonValue> members(AsyncLineReader.Line line) {
        if (line.problem() != null) throw new IllegalArgumentException(line.problem());
        return JsonFile.findObject(line.text()).map(JsonValue::members).orElse(Map.of());
    }

    List<TypeSchema> components(JsonValue names) {
        return names.items().stream().map(this::component).toList();
    }

    private TypeSchema component(JsonValue name) {
        TypeSchema type = mirror.schema().type(name.string());
        if (type.kind() != TypeSchema.Kind.COMPONENT) throw name.expected("a component of entities");
        return type;
    }

    private ViewMirror.Input input(String name) {
        List<String> names = new ArrayList<>();
        for (ViewMirror.Input input : mirror.inputs()) {
            String known = mirror.schema().shortName(input.type());
            if (name.equals(known) || name.equals(input.type().name())) return input;
            names.add(known);
        }
        throw new IllegalArgumentException(JsonValue.quote(name) + " is no input. The inputs are " + names
                + ", and the other keys are @wait, @every and @only.");
    }

    /** A message that the player may send. */
    Value message(String name, JsonValue fields) {
        ViewMirror.Input input = input(name);
        Value message = ValueJson.read(input.type(), fields);
        input.ownedField().ifPresent(field -> checkOwned(message, field));
        return message;
    }

    /**
     * Reports a recipient that the player does not own, since the simulation would drop the message without telling the
     * player.
     */
    private void checkOwned(Value message, String field) {
        if (message.fields().get(field) instanceof Entity entity
                && !view.entities().find(entity, Owner.class).equals(Optional.of(new Owner(view.player())))) {
            throw new IllegalArgumentException(message.type().simpleName() + "." + field
                    + " must be a living entity of yours. Yours are "
                    + view.entities().with(Owner.class).stream()
                            .filter(own -> view.entities().get(own, Owner.class).player() == view.player())
                            .map(ValueJson::handle)
                            .toList()
                    + ".");
        }
    }
}
