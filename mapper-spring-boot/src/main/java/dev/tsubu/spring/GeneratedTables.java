package dev.tsubu.spring;

import dev.tsubu.Mapper;
import dev.tsubu.Schema;
import dev.tsubu.Table;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.ResolvableType;
import org.springframework.core.io.ResourceLoader;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Finds the classes that the annotation processor wrote. */
final class GeneratedTables {
    private GeneratedTables() {}

    /** Returns the tables in the packages where Spring Boot also looks for entities and repositories. */
    static List<Class<?>> ofApplication(BeanFactory beans, ResourceLoader resources) {
        if (!AutoConfigurationPackages.has(beans)) {
            return List.of();
        }
        ClassPathScanningCandidateComponentProvider scanner = new ClassPathScanningCandidateComponentProvider(false);
        scanner.setResourceLoader(resources);
        scanner.setResourcePattern("**/*Table.class");
        scanner.addIncludeFilter((type, unused) ->
                Table.class.getName().equals(type.getClassMetadata().getSuperClassName()));
        return AutoConfigurationPackages.get(beans).stream()
                .flatMap(root -> scanner.findCandidateComponents(root).stream())
                .map(found -> Objects.requireNonNull(found.getBeanClassName()))
                .distinct()
                .<Class<?>>map(name -> ClassUtils.resolveClassName(name, resources.getClassLoader()))
                .filter(GeneratedTables::isGenerated)
                .toList();
    }

    static Class<?> modelOf(Class<?> table) {
        return ResolvableType.forClass(table).as(Table.class).getGeneric(1).toClass();
    }

    /** Returns the schema of a class, or empty if it is no model. */
    static Optional<Schema<?, ?>> schemaOf(Class<?> model) {
        String name = nameBeforeTable(model) + "Table";
        ClassLoader loader = model.getClassLoader();
        if (loader == null || !ClassUtils.isPresent(name, loader)) {
            return Optional.empty();
        }
        Class<?> table = ClassUtils.resolveClassName(name, loader);
        if (!isGenerated(table) || modelOf(table) != model) {
            return Optional.empty();
        }
        Field schema = Objects.requireNonNull(ReflectionUtils.findField(table, "SCHEMA"));
        ReflectionUtils.makeAccessible(schema);
        return Optional.ofNullable((Schema<?, ?>) ReflectionUtils.getField(schema, null));
    }

    /** The table of {@code Outer.Inner} is {@code Outer_InnerTable}. */
    private static String nameBeforeTable(Class<?> type) {
        Class<?> outer = type.getDeclaringClass();
        return outer == null ? type.getName() : nameBeforeTable(outer) + "_" + type.getSimpleName();
    }

    private static boolean isGenerated(Class<?> type) {
        return type.getSuperclass() == Table.class && ClassUtils.getStaticMethod(type, "open", Mapper.class) != null;
    }
}
