package dev.mecs.runtime.internal.schedule.staging;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads from a class file which methods a game method calls on each of its parameters. The answer is a guess, good only
 * for speed: receivers are told apart by type alone, and the file may not be the code that runs.
 */
final class AccessorCalls {
    /** A call of an interface's method, with the names and the descriptor of a class file. */
    record Invoked(String owner, String name, String descriptor) {}

    /** What a method's code does: its calls of interfaces, and how often it uses each variable. */
    private record Body(String descriptor, List<Invoked> calls, Map<Integer, Integer> uses) {}

    private static final int ALOAD = 25;
    private static final int ALOAD_0 = 42;
    private static final int IINC = 132;
    private static final int TABLESWITCH = 170;
    private static final int LOOKUPSWITCH = 171;
    private static final int INVOKEINTERFACE = 185;
    private static final int WIDE = 196;
    private static final int IFNULL = 198;
    private static final int IFNONNULL = 199;
    /** The bytes of each instruction, by opcode, 50 to a line. */
    private static final String LENGTHS = "11111111111111112323322222111111111111111111111111"
            + "11112222211111111111111111111111111111111111111111"
            + "11111111111111111111111111111111311111111111111111"
            + "11133333333333333332001111113333333553231133110433"
            + "55";

    private static final ClassValue<Map<String, Body>> BODIES = new ClassValue<>() {
        @Override
        protected Map<String, Body> computeValue(Class<?> type) {
            try (InputStream file =
                    type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
                return file == null ? Map.of() : new AccessorCalls(file.readAllBytes()).bodies();
            } catch (IOException | RuntimeException unreadable) {
                return Map.of();
            }
        }
    };

    private final ByteBuffer file;
    // Where each constant begins, after its tag.
    private final int[] constants;

    private AccessorCalls(byte[] bytes) throws IOException {
        file = ByteBuffer.wrap(bytes).position(8);
        constants = new int[file.getChar()];
        for (int index = 1; index < constants.length; index++) {
            int tag = file.get();
            constants[index] = file.position();
            int size = switch (tag) {
                case 1 -> 2 + file.getChar(file.position());
                case 7, 8, 16, 19, 20 -> 2;
                case 15 -> 3;
                case 3, 4, 9, 10, 11, 12, 17, 18 -> 4;
                case 5, 6 -> 8;
                default -> throw new IOException("Unknown kind of constant: " + tag);
            };
            skip(size);
            // A long or a double takes two places.
            index += tag == 5 || tag == 6 ? 1 : 0;
        }
    }

    /** The calls on a game method's parameter, or null if it may be handed on or the class cannot be read. */
    static @Nullable List<Invoked> on(Class<?> owner, String method, int position) {
        Body body = BODIES.get(owner).get(method);
        // All parameters are objects, so each ends in a semicolon and takes one variable.
        String[] types =
                body == null ? new String[0] : body.descriptor.substring(1).split(";", -1);
        if (body == null || position >= types.length) {
            return null;
        }
        List<Invoked> calls = new ArrayList<>();
        String type = types[position].concat(";");
        // Calls on a second accessor of the type would be taken for this one's, and hide that it is handed on.
        boolean twin = body.descriptor.indexOf(type) != body.descriptor.lastIndexOf(type);
        for (Invoked call : body.calls) {
            twin |= call.descriptor.endsWith(type);
            if (types[position].equals("L".concat(call.owner))) {
                calls.add(call);
            }
        }
        return twin || body.uses.getOrDefault(position, 0) > calls.size() ? null : calls;
    }

    private Map<String, Body> bodies() throws IOException {
        skip(6);
        skip(2 * file.getChar());
        Map<String, Body> bodies = new HashMap<>();
        readMembers(bodies); // the fields, which have no code
        readMembers(bodies);
        return bodies;
    }

    private void readMembers(Map<String, Body> bodies) throws IOException {
        for (int members = file.getChar(); members > 0; members--) {
            skip(2);
            String name = text(file.getChar());
            String descriptor = text(file.getChar());
            for (int attributes = file.getChar(); attributes > 0; attributes--) {
                boolean isCode = text(file.getChar()).equals("Code");
                int size = file.getInt();
                if (isCode) {
                    bodies.put(
                            name, scan(descriptor, file.slice(file.position() + 8, file.getInt(file.position() + 4))));
                }
                skip(size);
            }
        }
    }

    private Body scan(String descriptor, ByteBuffer code) throws IOException {
        Body body = new Body(descriptor, new ArrayList<>(), new HashMap<>());
        int loaded = -1;
        for (int at = 0; at < code.limit(); at += length(code, at)) {
            int opcode = code.get(at) & 0xFF;
            if (loaded >= 0 && opcode != IFNULL && opcode != IFNONNULL) {
                body.uses.put(loaded, body.uses.getOrDefault(loaded, 0) + 1);
            }
            loaded = opcode >= ALOAD_0 && opcode < ALOAD_0 + 4 ? opcode - ALOAD_0 : -1;
            if (opcode == ALOAD) {
                loaded = code.get(at + 1) & 0xFF;
            } else if (opcode == INVOKEINTERFACE) {
                int target = code.getChar(at + 1);
                int member = part(target, 1);
                body.calls.add(
                        new Invoked(text(part(part(target, 0), 0)), text(part(member, 0)), text(part(member, 1))));
            }
        }
        return body;
    }

    private static int length(ByteBuffer code, int at) throws IOException {
        int opcode = code.get(at) & 0xFF;
        int table = (at + 4) & -4;
        int length = switch (opcode) {
            case TABLESWITCH -> table - at + 12 + 4 * (code.getInt(table + 8) - code.getInt(table + 4) + 1);
            case LOOKUPSWITCH -> table - at + 8 + 8 * code.getInt(table + 4);
            case WIDE -> (code.get(at + 1) & 0xFF) == IINC ? 6 : 4;
            default -> LENGTHS.charAt(opcode) - '0';
        };
        if (length <= 0) {
            throw new IOException("A switch has a negative size.");
        }
        return length;
    }

    /** One of the constants that a constant refers to. */
    private int part(int constant, int which) {
        return file.getChar(constants[constant] + 2 * which);
    }

    private String text(int constant) throws IOException {
        return new DataInputStream(new ByteArrayInputStream(file.array(), constants[constant], file.limit())).readUTF();
    }

    private void skip(int bytes) {
        file.position(file.position() + bytes);
    }
}
