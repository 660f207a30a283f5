package mistakes;

import dev.tsubu.annotations.*;
import java.time.*;
import java.util.*;
import org.jspecify.annotations.*;

class Indexes {
    @Embeddable
    record Place(String city, List<String> roads) {}

    @Model
    record Row(
            @Key int id,
            @Unique @Index String both,
            // error: [BadFinder] Row.both has a second index whose finder is findByBoth. Give one another name with finder = "...".
            @Index Map<String, String> labels,
            // error: [BadIndex] Row.labels has an index on 'labels', which is or holds a map, a sealed type or a nested collection. Index a column with one value, or a list or a set of such values.
            @Index List<List<String>> grid,
            // error: [BadIndex] Row.grid has an index on 'grid', which is or holds a map, a sealed type or a nested collection. Index a column with one value, or a list or a set of such values.
            @Index Place place,
            // error: [BadIndex] Row.place has an index on 'place', which is of an embedded type. Name a field of it on the model, as in columns = "place.field".
            @Unique(ignoreCase = true) int number,
            // error: [BadIndex] Row.number ignores the case of 'number', but only a String has one. Remove ignoreCase.
            @Index(orderBy = "active") String team,
            // error: [BadOrderBy] Row.team is ordered by Row.active, which has no order. Use a number, text, a time or a date.
            @Index(orderBy = "place.roads") String club,
            // error: [BadOrderBy] Row.club is ordered by 'place.roads', which has a value for each element. Use a column with one value.
            @Index(columns = "team") String league,
            // error: [BadIndex] Row.league has an index with columns, but an index on a field matches that field. Move the annotation to Row, and list all of its columns there.
            @Index @Index(finder = "again") String twice,
            // error: [BadIndex] Row.twice declares the index of again a second time. Keep one.
            @Index(finder = "get") String taken,
            // error: [BadFinder] Row.taken has the finder 'get', but every table has a method of that name. Rename it.
            @Index(finder = "by name") String spaced,
            // error: [BadFinder] Row.spaced has the finder 'by name', which no Java method can be named. Rename it.
            boolean active) {}

    @Model
    record Typo(
            @Key int id,
            @Index(orderBy = "agee") String org,
            // error: [BadOrderBy] Typo.org is ordered by 'agee', but Typo has no column 'agee'. Use one of: id, org, age.
            int age) {}

    @Model
    @Unique
    // error: [BadIndex] OnType has a @Unique with no columns. List them, as in @Unique(columns = {"a", "b"}).
    @Index(columns = "place.town")
    // error: [BadIndex] OnType has an index on 'place.town', but Place has no column 'town'. Use one of: city, roads.
    @Index(columns = "name.first")
    // error: [BadIndex] OnType has an index on 'name.first', but OnType.name is not of an embedded type, so an index cannot reach into it. Give the value a column of its own.
    @Index(columns = {"name", "name"})
    // error: [BadIndex] OnType has an index that lists 'name' twice. List it once.
    @Index(columns = {"tags", "place.roads"})
    // error: [BadIndex] OnType has an index on 'tags' and 'place.roads', which spans several collections. An index takes one: give each its own.
    @Index(columns = "name", orderBy = "id")
    @Index(columns = "name")
    // error: [BadFinder] OnType has a second index whose finder is findByName. Give one another name with finder = "...".
    record OnType(@Key int id, String name, Set<String> tags, Place place) {}

    @Model
    @Index(columns = "homePlace.city")
    // error: [DuplicateName] Dotted has an index on an embedded field whose column is 'home_place.city', as that of Dotted.id is. Give one another with @Column(name).
    record Dotted(@Key @Column(name = "home_place.city") int id, Place homePlace) {}

    @Embeddable
    record Part(
            @Index @Index(orderBy = "sku") String sku) {}
            // error: [MisplacedAnnotation] Part.sku is a column of an embedded type, where @Index has no effect. Put it on the model, with columns such as "place.city".

    @Index
    @Index(orderBy = "id")
    static class Base {
        @Key int id;
    }

    @Model
    static class Derived extends Base {
    // error: [MisplacedAnnotation] Derived does not inherit @Index from Base, where it has no effect. Move it to the subclass.
        Part part;
    }
}
