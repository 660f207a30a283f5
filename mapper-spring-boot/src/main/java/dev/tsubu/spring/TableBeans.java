package dev.tsubu.spring;

import dev.tsubu.Table;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.beans.factory.support.BeanDefinitionBuilder;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.ResolvableType;
import org.springframework.core.io.ResourceLoader;
import org.springframework.core.type.AnnotationMetadata;

/** Defines a bean for each generated table that has none. Its name is its class's, which no other bean is likely to have. */
final class TableBeans implements ImportBeanDefinitionRegistrar {
    private final ListableBeanFactory beans;
    private final ResourceLoader resources;

    TableBeans(BeanFactory beans, ResourceLoader resources) {
        this.beans = (ListableBeanFactory) beans;
        this.resources = resources;
    }

    @Override
    public void registerBeanDefinitions(AnnotationMetadata importer, BeanDefinitionRegistry registry) {
        for (Class<?> table : GeneratedTables.ofApplication(beans, resources)) {
            if (!isDefined(table)) {
                registry.registerBeanDefinition(
                        table.getName(),
                        BeanDefinitionBuilder.rootBeanDefinition(table, "open")
                                .setAutowireMode(AbstractBeanDefinition.AUTOWIRE_CONSTRUCTOR)
                                .setLazyInit(true)
                                .getBeanDefinition());
            }
        }
    }

    private boolean isDefined(Class<?> table) {
        // The application may have declared its bean as Table<K, R>.
        ResolvableType declared = ResolvableType.forClass(table).as(Table.class);
        return BeanFactoryUtils.beanNamesForTypeIncludingAncestors(beans, declared, true, false).length > 0;
    }
}
