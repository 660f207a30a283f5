@file:JvmName("Main")

package shop

import dev.tsubu.CorruptRowException
import dev.tsubu.Mapper
import dev.tsubu.annotations.Embeddable
import dev.tsubu.annotations.Key
import dev.tsubu.annotations.Model

enum class Size { S, M }

@Embeddable
data class Address(val city: String, val country: String = "JP")

@Model(realName = "customer")
data class OlderCustomer(@Key val id: Long, val name: String)

@Model
data class Customer(
    @Key val id: Long,
    val name: String,
    val quota: Int = 100,
    val tags: List<String> = listOf("new"),
    val greeting: String? = "Hello, $name",
    var sizes: List<Size> = emptyList(),
    val homes: Map<String, List<Address>> = emptyMap(),
) {
    var password: String = ""
        set(value) {
            field = "hash of $value"
        }
    var isActive = true
}

/** Has a constructor without parameters too. */
@Model
class Settings(@Key var id: Long = 0, var quota: Int = 100, var sizes: Set<Size> = setOf(Size.M))

fun main() {
    val empty = byteArrayOf(0x80.toByte())
    Mapper.open("memory:?timeout=60s").use { mapper ->
        OlderCustomerTable.open(mapper).put(OlderCustomer(1, "Ada"))
        val customers = CustomerTable.open(mapper)
        println(customers.get(1).get().let { "$it ${it.isActive}" })

        customers.update(1) { old ->
            old.copy(quota = 0, greeting = null, homes = mapOf("a" to listOf(Address("Kyoto")))).apply {
                sizes = listOf(Size.M, Size.S)
                password = "tea"
            }
        }
        println(customers.get(1).get().let { "$it ${it.password}" })
    }
    println(SettingsTable.SCHEMA.decode(2, empty).let { "${it.quota} ${it.sizes}" })
    println(runCatching { OlderCustomerTable.SCHEMA.decode(3, empty) }.exceptionOrNull()?.message)
    println(runCatching { CustomerTable.SCHEMA.decode(4, empty) }.exceptionOrNull() is CorruptRowException)
}
