package dev.tsubu.it.codec.guide;

import dev.tsubu.annotations.Convert;
import dev.tsubu.annotations.Converter;
import java.math.BigDecimal;
import java.util.Currency;

@Convert(Money.AsText.class)
public record Money(Currency currency, BigDecimal amount) {
    public static final class AsText implements Converter<Money, String> {
        @Override
        public String toStored(Money value) {
            return value.currency() + " " + value.amount();
        }

        @Override
        public Money fromStored(String stored) {
            return new Money(Currency.getInstance(stored.substring(0, 3)), new BigDecimal(stored.substring(4)));
        }
    }
}
