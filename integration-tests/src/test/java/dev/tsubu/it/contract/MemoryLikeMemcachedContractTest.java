package dev.tsubu.it.contract;

class MemoryLikeMemcachedContractTest extends MapperLookupContract {
    @Override
    protected String uri() {
        return "memory:?like=memcached";
    }
}
