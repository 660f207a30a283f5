package dev.tsubu.processor.internal.check;

/** The kinds of mistake. Their names are documented, and users search for them, so they never change. */
public enum Tag {
    BAD_CLASS("BadClass"),
    BAD_CONVERTER("BadConverter"),
    BAD_DEFAULT("BadDefault"),
    BAD_EXPIRES_AT("BadExpiresAt"),
    BAD_FINDER("BadFinder"),
    BAD_ID("BadId"),
    BAD_INDEX("BadIndex"),
    BAD_INLINE("BadInline"),
    BAD_KEY("BadKey"),
    BAD_NAME("BadName"),
    BAD_ORDER_BY("BadOrderBy"),
    BAD_SUBTYPE("BadSubtype"),
    BAD_TTL("BadTtl"),
    BAD_UNKNOWN_VALUE("BadUnknownValue"),
    BAD_VERSION("BadVersion"),
    CONSTANT_FIELD("ConstantField"),
    DUPLICATE_ID("DuplicateId"),
    DUPLICATE_NAME("DuplicateName"),
    FOREIGN_ANNOTATION("ForeignAnnotation"),
    INACCESSIBLE("Inaccessible"),
    MISPLACED_ANNOTATION("MisplacedAnnotation"),
    NO_CONSTRUCTOR("NoConstructor"),
    NO_KEY("NoKey"),
    RETIRED("Retired"),
    TABLE_NOT_WRITTEN("TableNotWritten"),
    UNRESOLVED("Unresolved"),
    UNSUPPORTED_TYPE("UnsupportedType");

    private final String label;

    Tag(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }
}
