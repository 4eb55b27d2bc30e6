/* Hands the library's callbacks to JavaScript, which cannot make a C function pointer itself. */
#include "orthofold.h"

/* worker/library.js supplies these three, and calls the last function. */
of_output_callback web_output;
of_warning_callback web_warning;
of_progress_callback web_progress;
void web_attach(of_options *options);

void web_attach(of_options *options) {
    of_options_on_output(options, web_output, NULL);
    of_options_on_warning(options, web_warning, NULL);
    of_options_on_progress(options, web_progress, NULL);
}
