package mistakes;

import dev.tsubu.annotations.*;
import java.time.*;
import java.util.*;
import org.jspecify.annotations.*;

class Classes {
    @Model
    abstract static class Abstract {
    // error: [BadClass] Abstract cannot be stored. It must be a record or a concrete class, top-level or static, with no type parameters.
        @Key int id;
    }

    @Model
    class Inner {
    // error: [BadClass] Inner cannot be stored. It must be a record or a concrete class, top-level or static, with no type parameters.
        @Key int id;
    }

    @Model
    record Generic<T>(
    // error: [BadClass] Generic cannot be stored. It must be a record or a concrete class, top-level or static, with no type parameters.
            @Key int id,
            T value) {}
            // error: [UnsupportedType] Generic.value holds T, which cannot be stored. Name a concrete type.

    @Model
    private record Hidden(@Key int id) {}
    // error: [Inaccessible] Hidden cannot be stored, because the generated table cannot see Hidden. Make it public, or package-private in the model's package.

    private enum Secret { A }

    @Model
    record Reaches(
            @Key int id,
            Secret secret) {}
            // error: [Inaccessible] Reaches.secret cannot be stored, because the generated table cannot see Secret. Make it public, or package-private in the model's package.

    @Model
    static class Constant {
        @Key int id;
        final String kind = "user";
        // error: [ConstantField] Constant.kind is a constant, so its class would never see a stored value. Make it static, or remove final.
    }

    @Model
    static class Ambiguous {
    // error: [NoConstructor] Ambiguous cannot be created by the generated table. Add a constructor without parameters, which may be private, or one whose parameters are named after fields.
        @Key final String id;
        final String name;

        Ambiguous(String a, String b) {
            id = b;
            name = a;
        }
    }

    static class Base {
        @Key int id;
    }

    @Model
    static class Hiding extends Base {
        int id;
        // error: [DuplicateName] Hiding.id hides an inherited field, which is a column too. Rename one.
    }
}
