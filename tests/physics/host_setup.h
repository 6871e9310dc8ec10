/* A model's setup, without a back end. */
#pragma once
#include "model/setup.h"
#include "tests/support/model.h"

/* Readies the model's own state. The setup is to be destroyed, also after a failure. */
static inline Status host_setup(Setup *setup, Model *model, Error *err)
{
    Input *input = &model->input;
    Remarks remarks = {0};
    const Status status =
        setup_create(setup, &input->system, &input->params, &input->state, (SetupOptions){.n_ranks = 1}, &remarks, err);
    remarks_destroy(&remarks);
    return status;
}
