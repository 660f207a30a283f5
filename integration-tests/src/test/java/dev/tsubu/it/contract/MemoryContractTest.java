package dev.tsubu.it.contract;

class MemoryContractTest extends MapperLookupContract {
    @Override
    protected String uri() {
        return "memory:";
    }
}
