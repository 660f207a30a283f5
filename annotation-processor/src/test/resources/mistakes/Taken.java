package mistakes;

import dev.tsubu.annotations.*;
import java.time.*;
import java.util.*;
import org.jspecify.annotations.*;

@Model
record Taken(@Key int id) {}
// error: [TableNotWritten] The table of Taken cannot be generated: Attempt to recreate a file for type mistakes.TakenTable. If a class of yours has its name, rename that class.

class TakenTable {}
