dlx_add_test(cover SOURCES solver_test.cpp LIBRARIES dlx::dlx)
