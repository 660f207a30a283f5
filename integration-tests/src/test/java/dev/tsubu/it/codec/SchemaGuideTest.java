package dev.tsubu.it.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import dev.tsubu.it.codec.guide.Invoice;
import dev.tsubu.it.codec.guide.InvoiceTable;
import java.util.Currency;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The code of docs/schemas.md. */
class SchemaGuideTest {
    @Test
    void invoiceIsStoredAsTheGuideSays() {
        try (Mapper mapper = Mapper.open("memory:")) {
            InvoiceTable invoices = InvoiceTable.open(mapper);
            Invoice invoice = InvoiceTable.builder()
                    .shop("kyoto")
                    .number(7)
                    .lines(List.of(new Invoice.Line("tea", 2)))
                    .build();
            invoices.put(invoice);

            InvoiceTable.Key key = new InvoiceTable.Key("kyoto", 7);
            invoices.update(
                    key,
                    old -> InvoiceTable.builder(old).state(Invoice.State.PAID).build());

            byte[] value = InvoiceTable.SCHEMA.encode(invoice);
            Invoice again = InvoiceTable.SCHEMA.decode(key, value);

            assertThat(again).isEqualTo(invoice).returns(Currency.getInstance("JPY"), Invoice::currency);
            assertThat(value).hasSize(18);
            assertThat(invoices.get(key)).map(Invoice::state).contains(Invoice.State.PAID);
        }
    }
}
