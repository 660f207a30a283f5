package dev.tsubu.it.codec.guide;

import dev.tsubu.annotations.Converter;
import java.util.Currency;

final class CurrencyCode implements Converter<Currency, String> {
    @Override
    public String toStored(Currency value) {
        return value.getCurrencyCode();
    }

    @Override
    public Currency fromStored(String stored) {
        return Currency.getInstance(stored);
    }
}
