package dev.tsubu.spring;

import dev.tsubu.Mapper;
import dev.tsubu.Table;
import java.util.List;
import java.util.Objects;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.io.ResourceLoader;
import org.springframework.util.ClassUtils;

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

    private static boolean isGenerated(Class<?> type) {
        return type.getSuperclass() == Table.class && ClassUtils.getStaticMethod(type, "open", Mapper.class) != null;
    }
}
