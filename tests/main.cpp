#define BOOST_TEST_MODULE dlx
#ifdef DLX_COMPILE_BOOST_TEST
#include <boost/test/included/unit_test.hpp>
#else
#include <boost/test/unit_test.hpp>
#endif
