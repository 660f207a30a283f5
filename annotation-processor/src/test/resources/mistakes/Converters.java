package mistakes;

import dev.tsubu.annotations.*;
import java.time.*;
import java.util.*;
import org.jspecify.annotations.*;

class Converters {
    abstract static class Abstract implements Converter<Date, Long> {}

    static class Millis extends Abstract {
        public Long toStored(Date value) { return value.getTime(); }
        public Date fromStored(Long stored) { return new Date(stored); }
    }

    static class Configured extends Millis {
        Configured(int unit) {}
    }

    static class ToThread implements Converter<String, Thread> {
        public Thread toStored(String value) { return new Thread(value); }
        public String fromStored(Thread stored) { return stored.getName(); }
    }

    @Model
    record Row(
            @Key int id,
            @Convert(Abstract.class) Date first,
            // error: [BadConverter] Row.first cannot use Abstract. A converter is a concrete class with no type parameters that implements Converter<A, B>, and has a visible constructor without parameters.
            @Convert(Configured.class) Date second,
            // error: [BadConverter] Row.second cannot use Configured. A converter is a concrete class with no type parameters that implements Converter<A, B>, and has a visible constructor without parameters.
            @Convert(Millis.class) Calendar third,
            // error: [BadConverter] Row.third cannot use Millis, which converts java.util.Date: the column holds no such type.
            @Convert(ToThread.class) String fourth) {}
            // error: [UnsupportedType] Row.fourth holds java.lang.Thread, which cannot be stored. Use a supported type, or @Convert the column.

    @Model
    record HalfConverted(@Key int id, @Convert(Millis.class) Map<Thread, Date> started) {}
    // error: [UnsupportedType] HalfConverted.started holds java.lang.Thread, which cannot be stored. Use a supported type, or @Convert the column.
}
