module shop {
    requires dev.tsubu;
}
