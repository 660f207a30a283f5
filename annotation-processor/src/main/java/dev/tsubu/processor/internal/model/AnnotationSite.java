package dev.tsubu.processor.internal.model;

import java.lang.annotation.Annotation;
import javax.lang.model.element.Element;

/**
 * Where an annotation stands.
 *
 * @param element the field or the type that has it
 * @param repeat how many of its kind come before it there
 */
public record AnnotationSite(Element element, Class<? extends Annotation> kind, int repeat) {}
