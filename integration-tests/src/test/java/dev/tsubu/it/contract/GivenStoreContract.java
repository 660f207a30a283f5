package dev.tsubu.it.contract;

import static java.util.Objects.requireNonNull;

/** The suite on any running store. Its name keeps it out of ordinary runs. */
class GivenStoreContract extends MapperLookupContract {
    @Override
    protected String uri() {
        return requireNonNull(System.getenv("TSUBU_STORE"), "Run this as scripts/test --store URI");
    }
}
